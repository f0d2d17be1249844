package org.sonotriage.worklist;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Point;
import org.sonotriage.report.Ink;
import org.sonotriage.workflow.Removal;

/**
 * All that is known of one study.
 *
 * @param removals results that were delivered before it was discarded, and must be taken out of the PACS by hand
 */
public record StudyView(
        Row study, List<String> conflicts, List<Image> images, List<Delivery> deliveries, List<Removal> removals) {

    /**
     * One analysed, skipped or failed image.
     *
     * @param note that it repeats another, or that only some of its frames were analysed
     * @param viewable it is still kept, and did not fail
     */
    public record Image(
            long id,
            String sopInstanceUid,
            String name,
            String side,
            int columns,
            int rows,
            int frames,
            ImageResult.Status status,
            @Nullable String reason,
            @Nullable String note,
            boolean unfamiliar,
            boolean viewable,
            List<Finding> findings) {}

    /**
     * One mark.
     *
     * @param key stays the same while the mark does, whereas late images may change its number
     * @param level the thresholds that its probability reaches
     * @param description its BI-RADS terms, or nothing
     */
    public record Finding(
            String key,
            int number,
            int frame,
            double probability,
            Ink level,
            String size,
            @Nullable Double areaMm2,
            String description,
            List<Point> outline,
            List<Outline.Axis> axes,
            List<Verdict> verdicts) {}

    /** What one reader made of a mark. */
    public record Verdict(String mark, String reader, boolean agrees, Instant at) {}
}

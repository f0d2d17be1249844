package org.sonotriage.analysis;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Source;

/**
 * What became of one file. The service stores it as JSON, so what older releases wrote must still be read.
 *
 * @param reason why it was not analysed
 * @param score from 0 to 1, if it was
 * @param unfamiliar it is unlike anything that the networks learned from, so a low score says little
 */
public record ImageResult(
        String file,
        Source source,
        Eligibility.Kind kind,
        Status status,
        @Nullable String reason,
        @Nullable Double score,
        int framesAnalysed,
        List<Lesion> lesions,
        Likeness likeness,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean unfamiliar) {

    /** {@code SKIPPED} was not to be scored; {@code FAILED} may have been, and could not. */
    public enum Status {
        ANALYSED,
        SKIPPED,
        FAILED
    }

    static ImageResult without(String file, Scan scan, Status status, String reason) {
        return new ImageResult(
                file,
                scan.source(),
                scan.eligibility().kind(),
                status,
                reason,
                null,
                0,
                List.of(),
                Likeness.UNKNOWN,
                false);
    }

    /** The same file, with another outcome and no findings. */
    public ImageResult instead(Status outcome, Eligibility.Kind takenFor, String why) {
        return new ImageResult(file, source, takenFor, outcome, why, null, 0, List.of(), Likeness.UNKNOWN, false);
    }

    public boolean isAnalysed() {
        return status == Status.ANALYSED;
    }
}

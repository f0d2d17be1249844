package org.sonotriage.worklist;

import jakarta.enterprise.context.ApplicationScoped;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.concurrent.Semaphore;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.imaging.Point;
import org.sonotriage.report.Ink;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;
import org.sonotriage.sql.Sql;
import org.sonotriage.study.Mark;
import org.sonotriage.workflow.Workflow;

/** Received images as PNG, in the body's proportions. */
@ApplicationScoped
public class Pictures {
    private static final int THUMBNAIL = 144;
    private static final double THUMBNAIL_CONTEXT = 1.7;

    private interface Drawing {
        Picture of(Picture frame, Scan scan);
    }

    /** A page asks for dozens at once, and the analysis needs its memory and its cores. */
    private final Semaphore decoders = new Semaphore(2, true);

    private final Sql sql;
    private final Audit audit;
    private final Workflow workflow;

    Pictures(Sql sql, Audit audit, Workflow workflow) {
        this.sql = sql;
        this.audit = audit;
        this.workflow = workflow;
    }

    public byte[] frame(long studyId, long imageId, int number) {
        StoredImages stored = StoredImages.of(studyId, workflow, sql);
        ImageResult image = stored.viewable(imageId)
                .filter(kept -> number >= 1 && number <= kept.source().frames())
                .orElseThrow(Pictures::missing);
        audit.recordOnce(Event.SAW_STUDY, stored.study().uid());
        return png(image, number, (frame, scan) -> {
            Box marked = image.lesions().isEmpty()
                    ? frame.bounds()
                    : image.lesions().get(0).mask().bounds();
            double aspect = scan.regions().pixelAspectOf(marked);
            return frame.resize(frame.width(), (int) Math.max(1, Math.round(frame.height() * aspect)));
        });
    }

    /** The image's most suspicious mark, with its outline. */
    public byte[] thumbnail(long studyId, long imageId) {
        StoredImages stored = StoredImages.of(studyId, workflow, sql);
        Mark mark = stored.viewable(imageId).stream()
                .flatMap(image -> stored.marksOn(image).stream())
                .max(Comparator.comparingDouble(each -> each.lesion().probabilityOfMalignancy()))
                .orElseThrow(Pictures::missing);
        return png(mark.image(), mark.lesion().frame(), (frame, scan) -> {
            Box lesion = mark.lesion().mask().bounds();
            Box window = lesion.squareAround(THUMBNAIL_CONTEXT, scan.regions().pixelAspectOf(lesion));
            var canvas = new Canvas(THUMBNAIL, THUMBNAIL);
            canvas.draw(frame.crop(window).resize(THUMBNAIL, THUMBNAIL), 0, 0);
            canvas.line(
                    new Outline(mark.lesion().mask())
                            .points().stream()
                                    .map(point -> new Point(
                                            (point.x() - window.left()) * THUMBNAIL / window.width(),
                                            (point.y() - window.top()) * THUMBNAIL / window.height()))
                                    .toList(),
                    Ink.of(mark, stored.study()).colour(),
                    2.5);
            return canvas.toPicture();
        });
    }

    private byte[] png(ImageResult image, int frame, Drawing drawing) {
        decoders.acquireUninterruptibly();
        try {
            Scan scan = Scan.read(Path.of(image.file()), true);
            try (FrameSource frames = scan.pixels().open()) {
                return PictureFiles.png(drawing.of(frames.read(frame), scan));
            }
        } catch (IOException e) {
            throw new Missing("The image cannot be decoded: " + e.getMessage());
        } finally {
            decoders.release();
        }
    }

    private static Missing missing() {
        return new Missing("There is no such image. It may have been purged.");
    }
}

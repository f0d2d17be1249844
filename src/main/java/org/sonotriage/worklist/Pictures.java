package org.sonotriage.worklist;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Semaphore;
import org.sonotriage.Mistake;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.report.MarkColour;
import org.sonotriage.report.pictures.CloseUp;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Scan;
import org.sonotriage.store.AssembledStudy;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.study.NumberedMark;

/** Received images as PNG, in the body's proportions. */
@Singleton
public class Pictures {
    private static final CloseUp THUMBNAIL = new CloseUp(144, 1.7);

    private interface Drawing {
        Picture of(Picture frame, Scan scan);
    }

    /** A page asks for dozens at once, and the analysis needs its memory and its cores. */
    private final Semaphore decoders = new Semaphore(2, true);

    private final StudyRepository studies;
    private final Assembler assembler;
    private final Audit audit;

    Pictures(StudyRepository studies, Assembler assembler, Audit audit) {
        this.studies = studies;
        this.assembler = assembler;
        this.audit = audit;
    }

    public byte[] frame(long studyId, long imageId, int number) {
        AssembledStudy stored = assemble(studyId);
        ImageResult image = stored.image(imageId)
                .filter(stored::isViewable)
                .filter(kept -> number >= 1 && number <= kept.source().frames())
                .orElseThrow(Pictures::missing);
        audit.recordOnce(Event.SAW_STUDY, stored.study().uid());
        return png(image, number, (frame, scan) -> {
            Box marked = image.marks().isEmpty()
                    ? frame.bounds()
                    : image.marks().getFirst().mask().bounds();
            double aspect = scan.regions().pixelAspectOf(marked);
            return frame.resize(frame.width(), (int) Math.max(1, Math.round(frame.height() * aspect)));
        });
    }

    /** The image's most suspicious mark, with its outline. */
    public byte[] thumbnail(long studyId, long imageId) {
        AssembledStudy stored = assemble(studyId);
        NumberedMark mark = stored.image(imageId).filter(stored::isViewable).stream()
                .flatMap(image -> stored.study().findings().stream()
                        .flatMap(finding -> finding.views().stream())
                        .filter(each -> each.isOn(image)))
                .findFirst()
                .orElseThrow(Pictures::missing);
        return png(
                mark.image(),
                mark.frame(),
                (frame, scan) -> THUMBNAIL.of(
                        frame,
                        scan.regions(),
                        mark.mask(),
                        MarkColour.of(mark, stored.study()).colour()));
    }

    private AssembledStudy assemble(long studyId) {
        return QuarkusTransaction.joiningExisting().call(() -> assembler.assemble(studies.get(studyId)));
    }

    private byte[] png(ImageResult image, int frame, Drawing drawing) {
        decoders.acquireUninterruptibly();
        try {
            Scan scan = Scan.read(Path.of(image.file()));
            try (FrameSource frames = scan.pixels().open()) {
                return PictureFiles.png(drawing.of(frames.read(frame), scan));
            }
        } catch (IOException e) {
            throw new Mistake.NotFound("The image cannot be decoded: " + e.getMessage());
        } finally {
            decoders.release();
        }
    }

    private static Mistake missing() {
        return new Mistake.NotFound("There is no such image. It may have been purged.");
    }
}

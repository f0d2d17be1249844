package org.sonotriage.workflow;

import java.nio.file.Path;
import java.time.Clock;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.Mark;
import org.sonotriage.study.Study;

/** Puts studies together from their stored results, and keeps their rows up to date. */
record Assembler(Spool spool, PackManifest pack, Clock clock) {
    private static final String HELD =
            "its images or its Study Instance UID also arrived under another patient, and an administrator must settle that";
    private static final String FORGOTTEN = "earlier images of this study have been purged, and are not in this report";

    /** Of the images that have a result by now. */
    Study assemble(StudyRow row) {
        List<ImageResult> results = ImageRow.inOrderOfArrival(row.id).stream()
                .flatMap(image -> image.resultIn(spool).stream())
                .toList();
        Study study = Study.of(row.uid, results, pack.thresholds());
        if (row.holdId != null) {
            study = study.inConflict(HELD);
        } else if (Holds.lacksImagesOfAnotherPatient(row)) {
            study = study.inConflict(Study.ANOTHER_PATIENT);
        }
        return Forgotten.lastRevision(row).isPresent() ? study.inConflict(FORGOTTEN) : study;
    }

    /** While images wait, the priority only rises. */
    Study refresh(StudyRow row) {
        Study study = assemble(row);
        if (study.priority().compareTo(row.priority) <= 0 || !row.hasImagesWaiting()) {
            row.rate(study.priority(), study.reason().replace('\0', ' '), clock.instant());
        }
        // Whoever closed the row has not seen this image, and the label may have been as high before.
        if (row.priority.isRaised() && study.score().orElse(0.0) > Objects.requireNonNullElse(row.score, 0.0)) {
            row.raisedAt = clock.instant();
        }
        row.score = study.score().orElse(null);
        row.tally = study.tally();
        Optional<Mark> key = study.marks().stream()
                .max(Comparator.comparing(mark -> mark.lesion().probabilityOfMalignancy()));
        row.keyImageId = key.flatMap(this::imageIdOf).orElse(null);
        row.keyProbability =
                key.map(mark -> mark.lesion().probabilityOfMalignancy()).orElse(null);
        row.keySize = key.map(Mark::size).orElse(null);
        return study;
    }

    private Optional<Long> imageIdOf(Mark mark) {
        return Queries.first(
                Long.class,
                "select id from image where spool_name = ?1",
                spool.nameOf(Path.of(mark.image().file())));
    }
}

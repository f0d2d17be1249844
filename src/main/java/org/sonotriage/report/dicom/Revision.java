package org.sonotriage.report.dicom;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.Wording;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/**
 * One issue of a study's results.
 *
 * @param predecessors the earlier reports that this one replaces
 * @param verification null unless a reader has confirmed these very results
 */
public record Revision(
        Study study,
        Letterhead letterhead,
        List<Issued> predecessors,
        @Nullable Verification verification) {
    /** Takes each object as it is built. */
    public interface Recipient {
        void take(ResultKind kind, DicomFile object) throws IOException;
    }

    /** The first revision. Empty for a study that gets no DICOM results. */
    public static Optional<Revision> first(Study study, PackManifest pack, ZonedDateTime time) throws IOException {
        if (study.uid().isEmpty() || study.priority() == Priority.NOT_APPLICABLE) {
            return Optional.empty();
        }
        var best = study.images().stream()
                .min(Comparator.comparing(ImageResult::status))
                .orElseThrow();
        var letterhead = new Letterhead(DicomFile.headerOf(Path.of(best.file())), pack, time, 1);
        return Optional.of(new Revision(study, letterhead, List.of(), null));
    }

    /**
     * One object at a time, so that memory does not grow with the study, and in the order of sending. One that cannot be
     * built is left out and told of, so that it costs no other.
     */
    public void build(Set<ResultKind> kinds, Recipient recipient, BiConsumer<ResultKind, String> onFailure)
            throws IOException {
        for (ResultKind kind : kinds.stream().sorted().toList()) {
            for (Draft draft : kind.drafts(this)) {
                Optional<DicomFile> object = attempt(kind, draft, onFailure);
                if (object.isPresent()) {
                    recipient.take(kind, object.get());
                }
            }
        }
    }

    private Optional<DicomFile> attempt(ResultKind kind, Draft draft, BiConsumer<ResultKind, String> onFailure)
            throws IOException {
        try {
            return Optional.of(DicomFile.of(draft.build()));
        } catch (IOException | RuntimeException | OutOfMemoryError e) {
            if (kind == ResultKind.SR) {
                throw e;
            }
            onFailure.accept(
                    kind,
                    "the " + kind.word() + " of study " + Uids.printable(study.uid()) + " could not be written: " + e);
            return Optional.empty();
        }
    }

    /** The marks that a DICOM object can point at, by finding and worst first. The report's text names the others too. */
    List<NumberedMark> marks() {
        return study.findings().stream()
                .flatMap(finding -> finding.views().stream())
                .filter(NumberedMark::canBeReferenced)
                .toList();
    }

    Finding findingOf(NumberedMark mark) {
        return study.findingOf(mark);
    }

    /** The same in the SEG and the SR. It is that of the first view, and so lasts while later ones arrive. */
    String trackingUid(Finding finding) {
        NumberedMark mark = Collections.min(finding.views(), Comparator.comparingInt(NumberedMark::number));
        return Uids.derivedFrom(mark.source().sopInstanceUid() + " "
                + mark.image().marks().indexOf(mark.mark()) + " " + letterhead.packDigest());
    }

    DataSet newObject(SopClass sopClass, String modality, String kind, int seriesOffset) {
        return letterhead.newObject(
                sopClass, modality, Wording.seriesDescription(kind, study, letterhead.revision()), seriesOffset);
    }
}

package org.sonotriage.report.dicom;

import java.io.IOException;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.Software;
import org.sonotriage.report.StudyAttributes;
import org.sonotriage.report.Wording;
import org.sonotriage.scan.Signature;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/**
 * One issue of a study's results, and the attributes that all its objects share.
 *
 * @param header of one of the study's images, for the patient and study attributes
 * @param number counted from 1; late images bring the next
 */
public record Revision(
        Study study,
        DataSet header,
        PackManifest pack,
        ZonedDateTime time,
        int number,
        List<Predecessor> predecessors) {
    /** An earlier report that this one replaces. */
    public record Predecessor(String seriesUid, String sopInstanceUid) {}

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
        return Optional.of(new Revision(study, DicomFile.headerOf(Path.of(best.file())), pack, time, 1, List.of()));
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

    /** The same for two SEGs that differ only in their UIDs, time and revision. */
    public static String fingerprintOfSeg(DicomFile seg) {
        DataSet content = new DataSet()
                .copy(
                        seg.dataSet(),
                        Tag.SEGMENT_SEQUENCE,
                        Tag.SHARED_FUNCTIONAL_GROUPS_SEQUENCE,
                        Tag.PER_FRAME_FUNCTIONAL_GROUPS_SEQUENCE);
        MessageDigest digest = DigestUtils.getSha256Digest();
        digest.update(DataSetWriter.write(content, seg.syntax()));
        seg.dataSet().bytes(Tag.PIXEL_DATA).ifPresent(digest::update);
        return HexFormat.of().formatHex(digest.digest());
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
        return Uids.derivedFrom(
                mark.source().sopInstanceUid() + " " + mark.image().marks().indexOf(mark.mark()) + " " + pack.digest());
    }

    String algorithmVersion() {
        return Software.VERSION + " with pack " + pack.title();
    }

    /** A new object in a series of its own: viewers show only the last SEG or SR of a series. */
    DataSet newObject(SopClass sopClass, String modality, String kind, int seriesOffset) {
        String date = localTime().format(DateTimeFormatter.ofPattern("uuuuMMdd"));
        String clock = localTime().format(DateTimeFormatter.ofPattern("HHmmss"));
        return StudyAttributes.forResults(header)
                .put(Tag.SOP_CLASS_UID, sopClass.uid())
                .put(Tag.SOP_INSTANCE_UID, Uids.random())
                .put(Tag.MODALITY, modality)
                .put(Tag.SERIES_INSTANCE_UID, Uids.random())
                .put(Tag.SERIES_NUMBER, 8000 + 1000 * number + seriesOffset)
                .put(Tag.SERIES_DESCRIPTION, Wording.seriesDescription(kind, study, number))
                .put(Tag.SERIES_DATE, date)
                .put(Tag.SERIES_TIME, clock)
                .put(Tag.INSTANCE_NUMBER, 1)
                .put(Tag.CONTENT_DATE, date)
                .put(Tag.CONTENT_TIME, clock)
                .put(Tag.MANUFACTURER, Signature.MANUFACTURER)
                .put(Tag.MANUFACTURER_MODEL_NAME, Signature.MODEL)
                .put(Tag.DEVICE_SERIAL_NUMBER, pack.digest().substring(0, 16))
                .put(Tag.SOFTWARE_VERSIONS, Software.VERSION)
                .put(
                        Tag.CONTRIBUTING_EQUIPMENT_SEQUENCE,
                        new DataSet()
                                .put(Tag.PURPOSE_OF_REFERENCE_CODE_SEQUENCE, Codes.PROCESSING_EQUIPMENT)
                                .put(Tag.MANUFACTURER, Signature.MANUFACTURER)
                                .put(Tag.MANUFACTURER_MODEL_NAME, "Model pack " + pack.name())
                                .put(Tag.SOFTWARE_VERSIONS, pack.version()));
    }

    /** One offset covers every time in an object, so ours follow the source's. */
    private ZonedDateTime localTime() {
        return time.withZoneSameInstant(StudyAttributes.zoneOf(header, time.getZone()));
    }
}

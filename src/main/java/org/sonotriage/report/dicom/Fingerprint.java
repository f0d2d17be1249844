package org.sonotriage.report.dicom;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.study.Finding;
import org.sonotriage.study.Impression;
import org.sonotriage.study.NumberedMark;

/** The same for two revisions' pictures that tell a reader the same, whatever their UIDs, time and count of images. */
public final class Fingerprint {
    private Fingerprint() {}

    public static String ofSeg(Revision revision, DicomFile seg) {
        DataSet content = new DataSet()
                .copy(
                        seg.dataSet(),
                        Tag.SEGMENT_SEQUENCE,
                        Tag.SHARED_FUNCTIONAL_GROUPS_SEQUENCE,
                        Tag.PER_FRAME_FUNCTIONAL_GROUPS_SEQUENCE);
        MessageDigest digest = DigestUtils.updateDigest(DigestUtils.getSha256Digest(), heading(revision));
        digest.update(DataSetWriter.write(content, seg.syntax()));
        seg.dataSet().bytes(Tag.PIXEL_DATA).ifPresent(digest::update);
        return HexFormat.of().formatHex(digest.digest());
    }

    /** One for all pictures but the SEGs, so that a series is kept or replaced whole, and need not be drawn to tell. */
    public static String ofDrawings(Revision revision) {
        List<Object> shown = new ArrayList<>(List.of(heading(revision), Impression.notAssessed(revision.study())));
        for (Finding finding : revision.study().findings()) {
            shown.add(List.of(finding.line(), finding.corrected()));
            for (NumberedMark view : finding.views()) {
                shown.add(List.of(
                        view.source().sopInstanceUid(),
                        view.place(),
                        view.mask().runs()));
            }
        }
        return DigestUtils.sha256Hex(shown.toString());
    }

    /** Whose they are, and what their description says. */
    private static String heading(Revision revision) {
        DataSet header = revision.letterhead().header();
        return String.join(
                "\n",
                header.text(Tag.PATIENT_ID),
                header.text(Tag.PATIENT_NAME),
                header.text(Tag.ACCESSION_NUMBER),
                revision.letterhead().packDigest(),
                revision.study().priority().name());
    }
}

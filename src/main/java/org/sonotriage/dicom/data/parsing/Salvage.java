package org.sonotriage.dicom.data.parsing;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.data.Vr;

/** Searches a damaged data set for whose it is, so that its study learns of the failure. */
final class Salvage {
    private static final int SEARCHED_BYTES = 16 << 20;
    private static final int MOST_TRIES = 10_000;
    private static final int LONGEST_RUN = 64;
    private static final int OTHER_PATIENT_IDS_SEQUENCE = 0x0010_1002;

    private Salvage() {}

    /** Items name other studies and patients too, so a find counts only if it is followed as at the top level. */
    static DataSet complete(DataSet readable, Cursor in) {
        var patient = new DataSet();
        boolean patientPassed = false;
        int last = Math.min(in.bytes().limit() - ElementHead.BYTES, SEARCHED_BYTES);
        for (int at = 0, tries = 0; at <= last && tries < MOST_TRIES; at++) {
            int tag = in.tagAt(at);
            if (tag == Tag.STUDY_INSTANCE_UID.number()) {
                tries++;
                DataSet study = runAt(in, at, Tag.STUDY_ID, Tag.LOSSY_IMAGE_COMPRESSION);
                if (Uids.isWellFormed(study.text(Tag.STUDY_INSTANCE_UID))) {
                    patient.elements().headMap(tag).forEach(readable::put);
                    study.elements().forEach(readable::put);
                    break;
                }
            } else if (!patientPassed && (tag == Tag.PATIENT_NAME.number() || tag == Tag.PATIENT_ID.number())) {
                tries++;
                patient = runAt(in, at, Tag.PATIENT_BIRTH_DATE, Tag.STUDY_INSTANCE_UID);
                patientPassed = !patient.elements().isEmpty();
            }
            patientPassed |= tag == OTHER_PATIENT_IDS_SEQUENCE;
        }
        return readable;
    }

    /**
     * The texts that stand in a row from here. None if the row ends as an item does, with a delimiter or a lower tag,
     * or passes the given tags without holding one between them.
     */
    private static DataSet runAt(Cursor in, int start, Tag from, Tag to) {
        List<ElementHead> heads = new ArrayList<>();
        boolean confirmed = false;
        int previous = 0;
        for (long at = start;
                heads.size() < LONGEST_RUN
                        && at + ElementHead.BYTES <= in.bytes().limit(); ) {
            ElementHead head = ElementHead.apparent(in, (int) at);
            boolean inOrder = Tag.follows(head.tag(), previous) && !Tag.follows(head.tag(), to.number());
            if (!confirmed
                    && (Element.isItemOrDelimiter(head.tag())
                            || (!inOrder && (head.explicit() || head.fits(in)) && head.tag() != 0))) {
                return new DataSet();
            }
            if (!inOrder || !head.fits(in)) {
                break;
            }
            confirmed |= head.tag() >= from.number();
            heads.add(head);
            previous = head.tag();
            at = head.end();
        }
        var run = new DataSet();
        for (ElementHead head : heads) {
            if (head.vr() != Vr.SQ && head.vr().wordSize() == 1) {
                ByteBuffer text = in.bytes().slice(head.valueAt(), head.length());
                run.put(head.tag(), new Element.Value(head.vr(), text));
            }
        }
        return run;
    }
}

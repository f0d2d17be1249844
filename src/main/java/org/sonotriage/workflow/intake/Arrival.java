package org.sonotriage.workflow.intake;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.scan.BreastWords;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.store.files.Spool;

/**
 * An object that is in the spool, and not yet in the database.
 *
 * @param whole if not, the header is what could be read of it
 */
record Arrival(Sender sender, Spool.Written file, DataSet header, boolean whole) {
    static boolean isUltrasoundClass(DicomFile.Head head) {
        return Eligibility.isUltrasound(new DataSet().put(Tag.SOP_CLASS_UID, head.sopClassUid()));
    }

    /** The part of an object that has not been read may hold pixels. */
    static boolean mayBeUltrasound(DicomFile.Head head, DataSet header, boolean readToItsEnd) {
        DataSet assumed = new DataSet().put(Tag.SOP_CLASS_UID, head.sopClassUid());
        if (!readToItsEnd) {
            assumed.put(Tag.PIXEL_DATA, 0);
        }
        return isUltrasoundClass(head) || Eligibility.isUltrasound(assumed.copy(header, Tag.values()));
    }

    boolean showsBreast(boolean declaredForItsStudy, BreastWords words) {
        return Eligibility.of(header, declaredForItsStudy || sender.declaresBreast(), words)
                        .kind()
                == Eligibility.Kind.BREAST;
    }

    boolean mayBeUltrasound() {
        return !whole || Eligibility.isUltrasound(header);
    }
}

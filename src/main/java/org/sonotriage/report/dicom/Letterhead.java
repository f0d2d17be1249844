package org.sonotriage.report.dicom;

import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.Software;
import org.sonotriage.report.StudyAttributes;
import org.sonotriage.scan.Signature;

/**
 * The attributes that all our objects for a study share.
 *
 * @param header of one of the study's images, for the patient and study attributes
 */
public record Letterhead(DataSet header, PackManifest pack, String packDigest, ZonedDateTime time, int revision) {
    public Letterhead(DataSet header, PackManifest pack, ZonedDateTime time, int revision) {
        this(header, pack, pack.digest(), time, revision);
    }

    /** A new object in a series of its own: viewers show only the last SEG or SR of a series. */
    DataSet newObject(SopClass sopClass, String modality, String description, int seriesOffset) {
        String date = local(time, "uuuuMMdd");
        String clock = local(time, "HHmmss");
        return StudyAttributes.forResults(header)
                .put(Tag.SOP_CLASS_UID, sopClass.uid())
                .put(Tag.SOP_INSTANCE_UID, Uids.random())
                .put(Tag.MODALITY, modality)
                .put(Tag.SERIES_INSTANCE_UID, Uids.random())
                .put(Tag.SERIES_NUMBER, 8000 + 1000 * revision + seriesOffset)
                .put(Tag.SERIES_DESCRIPTION, description)
                .put(Tag.SERIES_DATE, date)
                .put(Tag.SERIES_TIME, clock)
                .put(Tag.INSTANCE_NUMBER, 1)
                .put(Tag.CONTENT_DATE, date)
                .put(Tag.CONTENT_TIME, clock)
                .put(Tag.MANUFACTURER, Signature.MANUFACTURER)
                .put(Tag.MANUFACTURER_MODEL_NAME, Signature.MODEL)
                .put(Tag.DEVICE_SERIAL_NUMBER, packDigest.substring(0, 16))
                .put(Tag.SOFTWARE_VERSIONS, Software.VERSION)
                .put(
                        Tag.CONTRIBUTING_EQUIPMENT_SEQUENCE,
                        new DataSet()
                                .put(Tag.PURPOSE_OF_REFERENCE_CODE_SEQUENCE, Codes.PROCESSING_EQUIPMENT)
                                .put(Tag.MANUFACTURER, Signature.MANUFACTURER)
                                .put(Tag.MANUFACTURER_MODEL_NAME, "Model pack " + pack.name())
                                .put(Tag.SOFTWARE_VERSIONS, pack.version()));
    }

    String studyUid() {
        return header.text(Tag.STUDY_INSTANCE_UID);
    }

    String algorithmVersion() {
        return Software.VERSION + " with pack " + pack.title();
    }

    /** One offset covers every time in an object, so ours follow the source's. */
    String local(ZonedDateTime moment, String pattern) {
        return moment.withZoneSameInstant(StudyAttributes.zoneOf(header, time.getZone()))
                .format(DateTimeFormatter.ofPattern(pattern));
    }
}

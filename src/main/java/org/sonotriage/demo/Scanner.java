package org.sonotriage.demo;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Picture;

/** Wraps pictures as the ultrasound images of one study, as a scanner would. */
public final class Scanner {
    private final String studyUid = Uids.random();
    private final String seriesUid = Uids.random();
    private final String patient;
    private final String description;
    private int images;

    public Scanner(String patient, String description) {
        this.patient = patient;
        this.description = description;
    }

    public String studyUid() {
        return studyUid;
    }

    public DataSet capture(Picture picture, @Nullable Double spacingMm) {
        var image = new DataSet()
                .put(Tag.SOP_CLASS_UID, SopClass.US_IMAGE.uid())
                .put(Tag.SOP_INSTANCE_UID, Uids.random())
                .put(Tag.IMAGE_TYPE, "DERIVED\\SECONDARY")
                .put(Tag.PATIENT_NAME, patient)
                .put(Tag.PATIENT_ID, patient)
                .put(Tag.PATIENT_BIRTH_DATE, "")
                .put(Tag.PATIENT_SEX, "")
                .put(Tag.STUDY_INSTANCE_UID, studyUid)
                .put(Tag.STUDY_DATE, LocalDate.now(ZoneId.systemDefault()).format(DateTimeFormatter.BASIC_ISO_DATE))
                .put(Tag.STUDY_TIME, "120000")
                .put(Tag.STUDY_ID, "1")
                .put(Tag.ACCESSION_NUMBER, "")
                .put(Tag.REFERRING_PHYSICIAN_NAME, "")
                .put(Tag.STUDY_DESCRIPTION, description)
                .put(Tag.SERIES_INSTANCE_UID, seriesUid)
                .put(Tag.SERIES_NUMBER, 1)
                .put(Tag.MODALITY, "US")
                .put(Tag.MANUFACTURER, "Sonotriage demo")
                .put(Tag.BODY_PART_EXAMINED, "BREAST")
                .put(Tag.LATERALITY, "")
                .put(Tag.INSTANCE_NUMBER, ++images)
                .put(Tag.PATIENT_ORIENTATION, "")
                .put(Tag.ROWS, picture.height())
                .put(Tag.COLUMNS, picture.width())
                .put(Tag.SAMPLES_PER_PIXEL, picture.channels())
                .put(Tag.PHOTOMETRIC_INTERPRETATION, picture.channels() == 1 ? "MONOCHROME2" : "RGB")
                .put(Tag.BITS_ALLOCATED, 8)
                .put(Tag.BITS_STORED, 8)
                .put(Tag.HIGH_BIT, 7)
                .put(Tag.PIXEL_REPRESENTATION, 0)
                .put(Tag.PIXEL_DATA, Vr.OB, picture.samples());
        if (picture.channels() == 3) {
            image.put(Tag.PLANAR_CONFIGURATION, 0);
        }
        return spacingMm == null ? image : image.put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, region(picture, spacingMm));
    }

    private static DataSet region(Picture picture, double spacingMm) {
        int twoDimensional = 1;
        int tissue = 1;
        int centimetres = 3;
        return new DataSet()
                .put(Tag.REGION_SPATIAL_FORMAT, twoDimensional)
                .put(Tag.REGION_DATA_TYPE, tissue)
                .put(Tag.REGION_FLAGS, 0)
                .put(Tag.REGION_LOCATION_MIN_X0, 0)
                .put(Tag.REGION_LOCATION_MIN_Y0, 0)
                .put(Tag.REGION_LOCATION_MAX_X1, picture.width() - 1)
                .put(Tag.REGION_LOCATION_MAX_Y1, picture.height() - 1)
                .put(Tag.PHYSICAL_UNITS_X_DIRECTION, centimetres)
                .put(Tag.PHYSICAL_UNITS_Y_DIRECTION, centimetres)
                .put(Tag.PHYSICAL_DELTA_X, spacingMm / 10)
                .put(Tag.PHYSICAL_DELTA_Y, spacingMm / 10);
    }
}

package org.sonotriage.report.dicom;

import java.util.List;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Picture;
import org.sonotriage.report.pictures.KeyImage;
import org.sonotriage.report.pictures.SummarySheet;

/** Secondary Capture (PS3.3 A.8.1): marks as plain pixels, which every viewer can show. */
final class SecondaryCapture {
    private SecondaryCapture() {}

    static List<Draft> summary(Revision revision) {
        return revision.study().marks().isEmpty()
                ? List.of()
                : List.of(() -> of(revision, "Summary", 2, SummarySheet.draw(revision.study())));
    }

    /** One series, to scroll through. */
    static List<Draft> keyImages(Revision revision) {
        return Draft.inOneSeries(KeyImage.all(revision.study()).stream()
                .<Draft>map(key -> () -> of(revision, "Images", 3, key.draw()))
                .toList());
    }

    private static DataSet of(Revision revision, String kind, int seriesOffset, Picture rgb) {
        return revision.newObject(SopClass.SECONDARY_CAPTURE, "OT", kind, seriesOffset)
                .put(Tag.IMAGE_TYPE, "DERIVED\\SECONDARY")
                .put(Tag.CONVERSION_TYPE, "WSD")
                .put(Tag.BODY_PART_EXAMINED, "BREAST")
                .put(Tag.LATERALITY, "")
                .put(Tag.PATIENT_ORIENTATION, "")
                // The scanner's banner, with the patient's name, is part of the source's pixels.
                .put(Tag.BURNED_IN_ANNOTATION, "YES")
                .put(Tag.ROWS, rgb.height())
                .put(Tag.COLUMNS, rgb.width())
                .put(Tag.SAMPLES_PER_PIXEL, 3)
                .put(Tag.PHOTOMETRIC_INTERPRETATION, "RGB")
                .put(Tag.PLANAR_CONFIGURATION, 0)
                .put(Tag.BITS_ALLOCATED, 8)
                .put(Tag.BITS_STORED, 8)
                .put(Tag.HIGH_BIT, 7)
                .put(Tag.PIXEL_REPRESENTATION, 0)
                .put(Tag.PIXEL_DATA, Vr.OB, rgb.samples());
    }
}

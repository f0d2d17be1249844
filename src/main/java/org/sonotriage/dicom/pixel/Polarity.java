package org.sonotriage.dicom.pixel;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;

/**
 * Whether low values are white. MONOCHROME1 and an inverse shape say the same thing, so both together invert once
 * (PS3.3 C.7.6.1).
 *
 * @param invertedBy the tag that says so, or empty
 */
record Polarity(String invertedBy, boolean ultrasound) {
    /** Echoes are bright on dark: the mean level of real speckle stays below this. */
    private static final int NEGATIVE_FROM = 150;

    static Polarity of(ImagePixel pixel, DataSet image) {
        String shape =
                image.text(Tag.PRESENTATION_LUT_SHAPE).equalsIgnoreCase("INVERSE") ? "Presentation LUT Shape" : "";
        return new Polarity(
                pixel.photometric() == Photometric.MONOCHROME1 ? "Photometric Interpretation" : shape,
                image.text(Tag.MODALITY).equals("US"));
    }

    /** In place. */
    byte[] apply(byte[] grey) {
        if (!invertedBy.isEmpty()) {
            for (int i = 0; i < grey.length; i++) {
                grey[i] = (byte) ~grey[i];
            }
        }
        return grey;
    }

    /** The tag may be left over from before an inversion, or stand on colour, to which it does not apply. */
    void requirePositive(Frame shown) throws DicomException {
        if (invertedBy.isEmpty() || !ultrasound) {
            return;
        }
        int channels = shown.samplesPerPixel();
        int pixels = shown.columns() * shown.rows();
        int speckle = 0;
        int sum = 0;
        for (int i = 0; i < Probes.COUNT && pixels > 1; i++) {
            int at = channels * Probes.place(i, pixels - 1) + channels / 2;
            int level = shown.samples()[at] & 0xFF;
            if (Probes.isSpeckle(level - (shown.samples()[at + channels] & 0xFF))) {
                speckle++;
                sum += level;
            }
        }
        if (speckle >= Probes.ENOUGH && sum > NEGATIVE_FROM * speckle) {
            throw new DicomException(invertedBy + " is in doubt: the picture comes out as a negative");
        }
    }
}

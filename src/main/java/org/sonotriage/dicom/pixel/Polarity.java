package org.sonotriage.dicom.pixel;

import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;

/**
 * Whether low values are white. MONOCHROME1 and an inverse shape say the same thing, so both together invert once
 * (PS3.3 C.7.6.1).
 *
 * @param tag to blame if an ultrasound picture comes out as a negative; null where none could have misled us
 */
record Polarity(boolean inverse, @Nullable String tag) {
    // Mean levels. Echoes are bright on dark, though the screen around them may be white.
    private static final int BRIGHT_FRAME = 140;
    private static final int BRIGHT_SPECKLE = 115;

    static Polarity of(ImagePixel pixel, DataSet image) {
        boolean monochrome1 = pixel.photometric() == Photometric.MONOCHROME1;
        boolean inverse = monochrome1 || image.text(Tag.PRESENTATION_LUT_SHAPE).equalsIgnoreCase("INVERSE");
        boolean checked = image.text(Tag.MODALITY).equals("US")
                && (inverse || image.text(Tag.PHOTOMETRIC_INTERPRETATION).isEmpty());
        String tag = inverse && !monochrome1 ? "Presentation LUT Shape" : "Photometric Interpretation";
        return new Polarity(inverse, checked ? tag : null);
    }

    /** In place. */
    byte[] apply(byte[] grey) {
        if (inverse) {
            for (int i = 0; i < grey.length; i++) {
                grey[i] = (byte) ~grey[i];
            }
        }
        return grey;
    }

    /** The tag may be left over from before an inversion, or stand on colour, to which it does not apply. */
    void requirePositive(Frame shown) throws DicomException {
        if (tag == null) {
            return;
        }
        int channels = shown.samplesPerPixel();
        int pixels = shown.columns() * shown.rows();
        int speckle = 0;
        int speckleSum = 0;
        int sum = 0;
        for (int i = 0; i < Probes.COUNT && pixels > 1; i++) {
            int at = channels * Probes.place(i, pixels - 1) + channels / 2;
            int level = shown.samples()[at] & 0xFF;
            if (Probes.isSpeckle(level - (shown.samples()[at + channels] & 0xFF))) {
                speckle++;
                speckleSum += level;
            }
            sum += level;
        }
        if (speckle >= Probes.ENOUGH && speckleSum > BRIGHT_SPECKLE * speckle && sum > BRIGHT_FRAME * Probes.COUNT) {
            throw new DicomException(tag + " is in doubt: the picture comes out as a negative");
        }
    }
}

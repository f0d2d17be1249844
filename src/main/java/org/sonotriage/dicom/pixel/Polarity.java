package org.sonotriage.dicom.pixel;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;

/**
 * Whether low values are white. MONOCHROME1 and an inverse shape say the same thing, so both together invert once
 * (PS3.3 C.7.6.1).
 *
 * @param tag the one to blame for a negative
 */
record Polarity(boolean inverse, String tag) {
    static Polarity of(ImagePixel pixel, DataSet image) {
        boolean monochrome1 = pixel.photometric() == Photometric.MONOCHROME1;
        boolean byShape = !monochrome1 && image.text(Tag.PRESENTATION_LUT_SHAPE).equalsIgnoreCase("INVERSE");
        return new Polarity(monochrome1 || byShape, byShape ? "Presentation LUT Shape" : "Photometric Interpretation");
    }

    /** In place. */
    byte[] apply(byte[] grey) {
        for (int i = 0; inverse && i < grey.length; i++) {
            grey[i] = (byte) ~grey[i];
        }
        return grey;
    }

    /** A tag may be left over from before an inversion, be lost in one, or stand on colour, where it does not apply. */
    void requirePositive(Frame shown) throws DicomException {
        var brightness = Brightness.of(shown);
        if (inverse
                ? brightness.suggestsNegative()
                : brightness.isOfUndeclaredNegative() && Grain.isOfNegative(shown)) {
            throw new DicomException(tag + " is in doubt: the picture comes out as a negative");
        }
    }
}

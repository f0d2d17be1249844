package org.sonotriage.dicom.pixel;

import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax.Compression;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Stored values to what a viewer shows. */
final class Renderer {
    private final ImagePixel pixel;
    private final DataSet image;
    private final Compression compression;
    private final Polarity polarity;

    /** Only of ultrasound do we know what it looks like. */
    private final boolean ultrasound;

    private @Nullable Palette palette;

    Renderer(ImagePixel pixel, DicomFile file) {
        this.pixel = pixel;
        image = file.dataSet();
        compression = file.syntax().compression();
        polarity = Polarity.of(pixel, image);
        String modality = image.text(Tag.MODALITY);
        ultrasound = modality.isEmpty() || modality.equalsIgnoreCase("US");
    }

    Frame render(Samples samples) throws DicomException {
        Frame frame;
        if (samples.photometric().samples() == 3) {
            frame = frame(3, toRgb(toEightBits(samples), ColourSpace.of(samples.photometric())));
        } else if (isIndexed()) {
            palette = palette == null ? new Palette(image) : palette;
            frame = frame(3, palette.toRgb(samples));
        } else {
            frame = frame(1, polarity.apply(toEightBits(samples)));
        }
        if (ultrasound) {
            polarity.requirePositive(frame);
        }
        return frame;
    }

    private Frame frame(int samplesPerPixel, byte[] shown) {
        return new Frame(pixel.columns(), pixel.rows(), samplesPerPixel, shown);
    }

    /** Where the tag is missing, or says RGB of single samples, a palette in the header is there to be used. */
    private boolean isIndexed() {
        return pixel.photometric() == Photometric.PALETTE_COLOR
                || (image.has(Tag.RED_PALETTE_COLOR_LOOKUP_TABLE_DESCRIPTOR)
                        && (pixel.samplesPerPixel() == 3
                                || image.text(Tag.PHOTOMETRIC_INTERPRETATION).isEmpty()));
    }

    /** Each frame is judged alone, so that a blank one misleads no other. */
    private byte[] toRgb(byte[] samples, ColourSpace stated) throws DicomException {
        if (compression == Compression.VIDEO) {
            stated.toRgb(samples);
            return samples;
        }
        Interleaving interleaving = Interleaving.of(samples, pixel.columns());
        if (interleaving != Interleaving.SOUND && compression == Compression.JPEG) {
            throw new DicomException("the frame was compressed under a wrong Planar Configuration");
        }
        byte[] shown = interleaving.undo(samples);
        ColourSpace coded = stated.checkedAgainst(shown);
        coded.toRgb(shown);
        if (coded != ColourSpace.RGB && compression == Compression.JPEG) {
            // An encoder that took YCbCr for RGB has converted it a second time.
            ColourSpace.RGB.checkedAgainst(shown).toRgb(shown);
        }
        return shown;
    }

    private byte[] toEightBits(Samples samples) {
        var stated = new BitDepth(
                Math.min(pixel.bitsStored(), 8 * samples.bytesPerSample()),
                image.integer(Tag.PIXEL_REPRESENTATION, 0) == 1);
        return (ultrasound ? stated.checkedAgainst(samples) : stated).toEightBits(samples);
    }

    static byte clamp(float level) {
        return (byte) Math.clamp((int) (level + 0.5f), 0, 255);
    }
}

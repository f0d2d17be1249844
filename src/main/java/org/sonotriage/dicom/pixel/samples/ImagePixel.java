package org.sonotriage.dicom.pixel.samples;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.Tag;

/** The Image Pixel module (PS3.3 C.7.6.3), checked against the limits. */
public record ImagePixel(
        int columns,
        int rows,
        int frames,
        int samplesPerPixel,
        int bitsAllocated,
        int bitsStored,
        boolean planar,
        Photometric photometric) {

    public static ImagePixel of(DataSet image) throws DicomException {
        if (!image.has(Tag.PIXEL_DATA)) {
            throw new DicomException("it has no pixel data");
        }
        int bitsAllocated = image.integer(Tag.BITS_ALLOCATED, 0);
        int samples = image.integer(Tag.SAMPLES_PER_PIXEL, 1);
        if (samples > 1 && samples != 3) {
            throw new DicomException("Samples per Pixel is " + samples + ", which is not supported");
        }
        String term = image.text(Tag.PHOTOMETRIC_INTERPRETATION);
        Photometric photometric = term.isEmpty() ? usualFor(samples) : Photometric.of(term);
        var pixel = new ImagePixel(
                image.integer(Tag.COLUMNS, 0),
                image.integer(Tag.ROWS, 0),
                withinLimit(Math.max(1, image.integer(Tag.NUMBER_OF_FRAMES, 1))),
                photometric.samples(),
                bitsAllocated,
                image.integer(Tag.BITS_STORED, bitsAllocated),
                image.integer(Tag.PLANAR_CONFIGURATION, 0) == 1,
                photometric);
        pixel.check();
        return pixel;
    }

    public int pixels() {
        return columns * rows;
    }

    public int bytesPerSample() {
        return (bitsAllocated + 7) / 8;
    }

    /** The data knows better than the header how many samples a pixel has. */
    public Photometric photometricOf(int codedSamples) throws DicomException {
        if (codedSamples != 1 && codedSamples != 3) {
            throw new DicomException("the compressed frame has " + codedSamples + " samples per pixel");
        }
        return codedSamples == samplesPerPixel ? photometric : usualFor(codedSamples);
    }

    public void requireSize(int codedColumns, int codedRows) throws DicomException {
        if (codedColumns != columns || codedRows != rows) {
            throw new DicomException("the compressed frame is %d x %d, but the header says %d x %d"
                    .formatted(codedColumns, codedRows, columns, rows));
        }
    }

    public static int withinLimit(int frames) throws DicomException {
        if (frames > Limits.FRAMES) {
            throw new DicomException(frames + " frames are over the limit of " + Limits.FRAMES);
        }
        return frames;
    }

    private static Photometric usualFor(int samples) {
        return samples == 3 ? Photometric.RGB : Photometric.MONOCHROME2;
    }

    private void check() throws DicomException {
        if (columns < 1 || rows < 1) {
            throw new DicomException("it states no rows or no columns");
        }
        if ((long) columns * rows > Limits.FRAME_PIXELS) {
            throw new DicomException("a frame of " + columns + " x " + rows + " is over the limit of "
                    + Limits.FRAME_PIXELS + " pixels");
        }
        boolean supported = bitsAllocated == 8 || bitsAllocated == 16 || (bitsAllocated == 1 && samplesPerPixel == 1);
        if (!supported || bitsStored < 1 || bitsStored > bitsAllocated) {
            throw new DicomException(bitsStored + " bits stored in " + bitsAllocated + " allocated are not supported");
        }
    }
}

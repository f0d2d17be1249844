package org.sonotriage.dicom.pixel.codec;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.pixel.samples.ImagePixel;

/** Picks the decoder for a file's transfer syntax. */
public final class Decoders {
    private Decoders() {}

    /** The frames that the data holds, as far as that is plain without a codec: 0 for video. */
    public static int plainlyHeld(DicomFile file, ImagePixel pixel) throws DicomException {
        return switch (file.syntax().compression()) {
            case NONE -> nativeDecoder(file.dataSet(), pixel).held();
            case VIDEO -> 0;
            default -> new Encapsulation(file.dataSet().fragments(), pixel.frames()).count();
        };
    }

    public static Decoder open(DicomFile file, ImagePixel pixel) throws DicomException {
        DataSet image = file.dataSet();
        return switch (file.syntax().compression()) {
            case NONE -> nativeDecoder(image, pixel);
            case RLE -> new RleDecoder(pixel, new Encapsulation(image.fragments(), pixel.frames()));
            case JPEG ->
                pixel.bitsAllocated() == 8
                        ? new JpegDecoder(pixel, new Encapsulation(image.fragments(), pixel.frames()))
                        : new StillDecoder(pixel, file);
            case JPEG_LOSSLESS, JPEG_LS, JPEG_2000 -> new StillDecoder(pixel, file);
            case VIDEO -> new VideoDecoder(pixel, Encapsulation.withoutOffsetTable(image.fragments()));
            case UNKNOWN -> throw new DicomException(file.syntax() + " is not supported");
        };
    }

    private static Decoder nativeDecoder(DataSet image, ImagePixel pixel) throws DicomException {
        return new NativeDecoder(
                pixel,
                image.bytes(Tag.PIXEL_DATA)
                        .orElseThrow(() -> new DicomException(
                                "the pixel data is compressed, but the transfer syntax says it is not")));
    }
}

package org.sonotriage.dicom.pixel;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;

/** The frames of an image, decoded one at a time. */
public final class Frames implements AutoCloseable {
    private final ImagePixel pixel;
    private final Renderer renderer;
    private final Decoder decoder;

    public Frames(DicomFile file) throws DicomException {
        pixel = ImagePixel.of(file.dataSet());
        renderer = new Renderer(pixel, file);
        decoder = decoderFor(file, pixel);
    }

    /** The frames that the data holds, as far as that is plain without a codec: 0 for video or a bad header. */
    public static int plainlyHeld(DicomFile file) {
        try {
            ImagePixel pixel = ImagePixel.of(file.dataSet());
            return switch (file.syntax().compression()) {
                case NONE -> nativeDecoder(file.dataSet(), pixel).held();
                case VIDEO -> 0;
                default -> new Encapsulation(file.dataSet().fragments(), pixel.frames()).count();
            };
        } catch (DicomException reportedWhenItIsOpened) {
            return 0;
        }
    }

    /** The frames that the data holds, damaged ones too. The header may state more or fewer. */
    public int held() throws DicomException {
        return ImagePixel.withinLimit(decoder.held());
    }

    /** Frames are numbered from 1 and must be asked for in rising order. One that fails spoils no other. */
    public Frame read(int number) throws DicomException {
        return renderer.render(decoder.decode(number - 1));
    }

    @Override
    public void close() {
        decoder.close();
    }

    static Decoder decoderFor(DicomFile file, ImagePixel pixel) throws DicomException {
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

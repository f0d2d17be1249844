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
        renderer = new Renderer(pixel, file.dataSet());
        decoder = decoderFor(file, pixel);
    }

    public int count() {
        return pixel.frames();
    }

    /** Frames are numbered from 1, as in the standard, and must be asked for in rising order. */
    public Frame read(int number) throws DicomException {
        return renderer.render(decoder.decode(number - 1));
    }

    @Override
    public void close() {
        decoder.close();
    }

    private static Decoder decoderFor(DicomFile file, ImagePixel pixel) throws DicomException {
        DataSet image = file.dataSet();
        return switch (file.syntax().compression()) {
            case NONE ->
                new NativeDecoder(
                        pixel,
                        image.bytes(Tag.PIXEL_DATA)
                                .orElseThrow(() -> new DicomException(
                                        "the pixel data is compressed, but the transfer syntax says it is not")));
            case RLE -> new RleDecoder(pixel, new Encapsulation(image.fragments(), pixel.frames()));
            case JPEG ->
                pixel.bitsAllocated() == 8
                        ? new JpegDecoder(pixel, new Encapsulation(image.fragments(), pixel.frames()))
                        : new StillDecoder(pixel, file);
            case JPEG_LOSSLESS, JPEG_LS, JPEG_2000 -> new StillDecoder(pixel, file);
            case VIDEO -> new VideoDecoder(pixel, Encapsulation.withoutOffsetTable(image.fragments()));
        };
    }
}

package org.sonotriage.dicom.pixel;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.List;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.pixel.codec.Decoder;
import org.sonotriage.dicom.pixel.codec.Decoders;
import org.sonotriage.dicom.pixel.samples.ImagePixel;

/** The frames of an image, decoded one at a time. */
public final class Frames implements AutoCloseable {
    private final ImagePixel pixel;
    private final Renderer renderer;
    private final Decoder decoder;
    private final List<ByteBuffer> stored;
    private int passed;

    public Frames(DicomFile file) throws DicomException {
        pixel = ImagePixel.of(file.dataSet());
        renderer = new Renderer(pixel, file);
        decoder = Decoders.open(file, pixel);
        stored = file.dataSet().bytes(Tag.PIXEL_DATA).map(List::of).orElseGet(file.dataSet()::fragments);
    }

    /** The frames that the data holds, as far as that is plain without a codec: 0 for video or a bad header. */
    public static int plainlyHeld(DicomFile file) {
        try {
            return Decoders.plainlyHeld(file, ImagePixel.of(file.dataSet()));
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
        Frame frame = renderer.render(decoder.decode(number - 1));
        letGoUpTo(number);
        return frame;
    }

    /** What has been read of a mapped file would otherwise count as the process's memory until its end. */
    private void letGoUpTo(int frame) {
        int reached = (int) Math.min(stored.size(), (long) frame * stored.size() / pixel.frames() + 1);
        stored.subList(Math.max(0, passed - 1), Math.max(passed, reached)).stream()
                .map(MemorySegment::ofBuffer)
                .filter(MemorySegment::isMapped)
                .forEach(MemorySegment::unload);
        passed = Math.max(passed, reached);
    }

    @Override
    public void close() {
        decoder.close();
    }
}

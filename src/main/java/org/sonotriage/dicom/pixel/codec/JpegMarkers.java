package org.sonotriage.dicom.pixel.codec;

import java.nio.ByteBuffer;
import java.util.Optional;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.Photometric;

/** What a JPEG or JPEG-LS stream says of itself before its first scan (ITU-T T.81 B.2). */
final class JpegMarkers {
    private static final int JFIF = 0xE0;
    private static final int ADOBE = 0xEE;
    static final int START_OF_SCAN = 0xDA;
    private static final int END_OF_IMAGE = 0xD9;

    private final ByteBuffer stream;

    JpegMarkers(byte[] stream) {
        this.stream = ByteBuffer.wrap(stream);
    }

    /** Decoders fill a cut stream with grey or black and report success, and a lesion may lie in the lost part. */
    void requireComplete() throws DicomException {
        for (int at = stream.limit() - 2; at >= 0; at--) {
            int marker = Short.toUnsignedInt(stream.getShort(at));
            if (marker == (0xFF00 | END_OF_IMAGE)) {
                return;
            }
            if (marker == (0xFF00 | START_OF_SCAN)) {
                break;
            }
        }
        throw new DicomException("the compressed frame is truncated: it has no end marker");
    }

    /** The stream knows better than the tag, which often says RGB of YCbCr. */
    Photometric colourSpace(Photometric tagged) {
        Optional<ByteBuffer> adobe = segment(ADOBE).filter(each -> each.limit() >= 12);
        ByteBuffer frame =
                segment(0xC0).or(() -> segment(0xC1)).or(() -> segment(0xC2)).orElse(ByteBuffer.allocate(0));
        if (frame.limit() < 15) {
            return tagged;
        }
        if (adobe.isPresent()) {
            return adobe.get().get(11) == 0 ? Photometric.RGB : Photometric.YBR_FULL;
        }
        if (frame.get(6) == 'R' && frame.get(9) == 'G' && frame.get(12) == 'B') {
            return Photometric.RGB;
        }
        boolean subsampled = frame.get(7) != frame.get(10);
        return subsampled || segment(JFIF).isPresent() || tagged != Photometric.RGB
                ? Photometric.YBR_FULL
                : Photometric.RGB;
    }

    /** Whether a JPEG-LS scan holds whole pixels, not lines or planes (ITU-T T.87 C.2.3). */
    boolean isSampleInterleaved() {
        return segment(START_OF_SCAN)
                .filter(scan -> scan.limit() == 10 && scan.get(0) == 3 && scan.get(8) == 2)
                .isPresent();
    }

    /** All that follows the first scan's header. */
    ByteBuffer codedData() {
        ByteBuffer scan = segment(START_OF_SCAN).orElseThrow();
        int start = scan.arrayOffset() + scan.limit();
        return stream.slice(start, stream.limit() - start);
    }

    Optional<ByteBuffer> segment(int wanted) {
        for (int at = 2; at + 4 <= stream.limit() && stream.get(at) == (byte) 0xFF; ) {
            int marker = Byte.toUnsignedInt(stream.get(at + 1));
            if (marker == 0xFF) {
                at++;
                continue;
            }
            int length = Short.toUnsignedInt(stream.getShort(at + 2));
            if (length < 2
                    || at + 2 + length > stream.limit()
                    || (marker == START_OF_SCAN && wanted != START_OF_SCAN)) {
                break;
            }
            if (marker == wanted) {
                return Optional.of(stream.slice(at + 4, length - 2));
            }
            at += 2 + length;
        }
        return Optional.empty();
    }
}

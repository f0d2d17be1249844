package org.sonotriage.dicom.data.parsing;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Optional;
import org.sonotriage.dicom.data.TransferSyntax;

/** What the first and last bytes of a compressed frame say of it. */
final class Codestream {
    private static final short JPEG_START = (short) 0xFFD8;
    private static final int JPEG_2000_START = 0xFF4F_FF51;
    private static final int RLE_HEADER_BYTES = 64;
    private static final int MOST_PADDING = 8;

    private Codestream() {}

    /** Where a lossless and a lossy syntax look alike, the one that allows both. */
    static Optional<TransferSyntax> syntaxOf(ByteBuffer fragment) {
        ByteBuffer bytes = fragment.slice().order(ByteOrder.BIG_ENDIAN);
        if (bytes.limit() < 8) {
            return Optional.empty();
        }
        if (bytes.getShort(0) == JPEG_START) {
            return jpegProcess(bytes);
        }
        if (bytes.getInt(0) == JPEG_2000_START) {
            return Optional.of(TransferSyntax.JPEG_2000);
        }
        int segments = bytes.order(ByteOrder.LITTLE_ENDIAN).getInt(0);
        return segments > 0 && segments < 16 && bytes.getInt(4) == RLE_HEADER_BYTES
                ? Optional.of(TransferSyntax.RLE_LOSSLESS)
                : Optional.empty();
    }

    /** All of the JPEG family end in FFD9, which cannot occur within coded data. */
    static boolean endsIn(ByteBuffer fragment) {
        for (int at = fragment.limit() - 2; at >= Math.max(0, fragment.limit() - 2 - MOST_PADDING); at--) {
            if (fragment.get(at) == (byte) 0xFF && fragment.get(at + 1) == (byte) 0xD9) {
                return true;
            }
        }
        return false;
    }

    private static Optional<TransferSyntax> jpegProcess(ByteBuffer bytes) {
        long at = 2;
        while (at + 4 <= bytes.limit() && bytes.get((int) at) == (byte) 0xFF) {
            TransferSyntax syntax = switch (Byte.toUnsignedInt(bytes.get((int) at + 1))) {
                case 0xC0 -> TransferSyntax.JPEG_BASELINE;
                case 0xC1 -> TransferSyntax.JPEG_EXTENDED;
                case 0xC3 -> TransferSyntax.JPEG_LOSSLESS;
                case 0xF7 -> TransferSyntax.JPEG_LS_NEAR_LOSSLESS;
                default -> null;
            };
            if (syntax != null) {
                return Optional.of(syntax);
            }
            at += 2 + Short.toUnsignedInt(bytes.getShort((int) at + 2));
        }
        return Optional.empty();
    }
}

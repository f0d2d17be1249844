package org.sonotriage.dicom.pixel;

import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.List;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Palette colour lookup tables, plain or segmented (PS3.3 C.7.6.3.1.5, C.7.9.2). */
final class Palette {
    private static final int STORED_VALUES = 1 << 16;

    private final byte[][] channels;

    Palette(DataSet image) throws DicomException {
        channels = new byte[][] {
            channel(
                    image,
                    Tag.RED_PALETTE_COLOR_LOOKUP_TABLE_DESCRIPTOR,
                    Tag.RED_PALETTE_COLOR_LOOKUP_TABLE_DATA,
                    Tag.SEGMENTED_RED_PALETTE_COLOR_LOOKUP_TABLE_DATA),
            channel(
                    image,
                    Tag.GREEN_PALETTE_COLOR_LOOKUP_TABLE_DESCRIPTOR,
                    Tag.GREEN_PALETTE_COLOR_LOOKUP_TABLE_DATA,
                    Tag.SEGMENTED_GREEN_PALETTE_COLOR_LOOKUP_TABLE_DATA),
            channel(
                    image,
                    Tag.BLUE_PALETTE_COLOR_LOOKUP_TABLE_DESCRIPTOR,
                    Tag.BLUE_PALETTE_COLOR_LOOKUP_TABLE_DATA,
                    Tag.SEGMENTED_BLUE_PALETTE_COLOR_LOOKUP_TABLE_DATA)
        };
    }

    byte[] toRgb(Samples indices) {
        var rgb = new byte[indices.count() * 3];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = channels[i % 3][indices.get(i / 3)];
        }
        return rgb;
    }

    private static byte[] channel(DataSet image, Tag descriptorTag, Tag plain, Tag segmented) throws DicomException {
        List<Double> descriptor = image.numbers(descriptorTag);
        ByteBuffer data = image.bytes(plain).or(() -> image.bytes(segmented)).orElse(ByteBuffer.allocate(0));
        if (descriptor.size() != 3 || !data.hasRemaining()) {
            throw new DicomException("it is PALETTE COLOR but has no palette");
        }
        // 65,536 entries are written as 0.
        int count = ((descriptor.getFirst().intValue() - 1) & 0xFFFF) + 1;
        int first = descriptor.get(1).intValue() & 0xFFFF;
        int[] entries = image.has(plain) ? plain(data, count) : new Segments(data.asShortBuffer(), count).expand();
        // Entries of 8 bits come in the low or the high byte of a word, whatever the descriptor says.
        int shift = Arrays.stream(entries).anyMatch(entry -> entry > 0xFF) ? 8 : 0;
        var table = new byte[STORED_VALUES];
        for (int stored = 0; stored < table.length; stored++) {
            table[stored] = (byte) (entries[Math.max(0, Math.min(count - 1, stored - first))] >> shift);
        }
        return table;
    }

    private static int[] plain(ByteBuffer data, int count) throws DicomException {
        if (data.remaining() < count) {
            throw new DicomException("the palette is shorter than its descriptor says");
        }
        boolean words = data.remaining() >= 2 * count;
        var entries = new int[count];
        Arrays.setAll(
                entries, i -> words ? Short.toUnsignedInt(data.getShort(2 * i)) : Byte.toUnsignedInt(data.get(i)));
        return entries;
    }

    private static final class Segments {
        private static final int DISCRETE = 0;
        private static final int LINEAR = 1;
        private static final int INDIRECT = 2;

        private final ShortBuffer words;
        private final int[] entries;
        private int filled;

        Segments(ShortBuffer words, int count) {
            this.words = words;
            this.entries = new int[count];
        }

        int[] expand() throws DicomException {
            try {
                for (int at = 0; filled < entries.length; ) {
                    at = word(at) == INDIRECT ? repeat(at) : expand(at);
                }
                return entries;
            } catch (IndexOutOfBoundsException e) {
                throw new DicomException("the segmented palette does not match its descriptor", e);
            }
        }

        private int repeat(int at) throws DicomException {
            int earlier = (word(at + 2) | word(at + 3) << 16) / 2;
            for (int i = 0; i < word(at + 1); i++) {
                earlier = expand(earlier);
            }
            return at + 4;
        }

        private int expand(int at) throws DicomException {
            int length = word(at + 1);
            if (word(at) > LINEAR || length == 0) {
                throw new DicomException("the segmented palette holds an invalid segment");
            }
            int from = word(at) == LINEAR ? entries[filled - 1] : 0;
            for (int i = 0; i < length && filled < entries.length; i++) {
                entries[filled++] = word(at) == DISCRETE
                        ? word(at + 2 + i)
                        : (int) Math.round(from + (word(at + 2) - from) * (i + 1.0) / length);
            }
            return at + 2 + (word(at) == DISCRETE ? length : 1);
        }

        private int word(int at) {
            return Short.toUnsignedInt(words.get(at));
        }
    }
}

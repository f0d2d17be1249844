package org.sonotriage.testing;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;

/** Damages bytes as disks, networks and faulty writers do. */
public final class Fuzz {
    /** Added to every seed, so that a long run can cover other ground. */
    private static final long OFFSET = Long.getLong("fuzz.offset", 0);

    private static final int[] AWKWARD = {
        0, -1, 1, Integer.MAX_VALUE, Integer.MIN_VALUE, 0xFFFF, 0xFEFF00E0, 0xFEFFDDE0, 0xFEFF0DE0, 0x53510000
    };

    private Fuzz() {}

    public static byte[] damage(byte[] original, long seed) {
        var random = new Random(seed + OFFSET);
        byte[] bytes = original.clone();
        for (int blows = 1 + random.nextInt(4); blows > 0 && bytes.length > 8; blows--) {
            // Structure is densest at the start.
            int at = random.nextInt(random.nextBoolean() ? bytes.length - 4 : Math.min(2000, bytes.length - 4));
            switch (random.nextInt(8)) {
                case 0 -> bytes = Arrays.copyOf(bytes, at);
                case 1 -> System.arraycopy(bytes, at + 1, bytes, at, bytes.length - at - 1);
                case 2, 3 -> ByteBuffer.wrap(bytes).putInt(at, AWKWARD[random.nextInt(AWKWARD.length)]);
                default -> bytes[at] = (byte) random.nextInt();
            }
        }
        return bytes;
    }
}

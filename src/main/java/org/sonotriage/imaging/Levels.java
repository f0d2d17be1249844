package org.sonotriage.imaging;

/** The histogram of a part of a grey picture. */
public final class Levels {
    private final int[] counts = new int[256];
    private final int total;

    public Levels(Picture grey, Mask part) {
        for (Mask.Run run : part.runs()) {
            for (int x = run.from(); x < run.to(); x++) {
                counts[grey.at(x, run.y())]++;
            }
        }
        total = part.area();
    }

    public boolean isEmpty() {
        return total == 0;
    }

    public int median() {
        int level = 0;
        for (int seen = counts[0]; 2L * seen < total; seen += counts[level]) {
            level++;
        }
        return level;
    }
}

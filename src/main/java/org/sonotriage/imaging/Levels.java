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

    /** Otsu's thresholds: the last level of each band but the brightest, chosen so that the bands differ most. */
    public int[] otsu(int bands) {
        // For each number of bands and each last level: the best score, and where the band before it ends.
        var best = new double[bands][counts.length];
        var earlier = new int[bands][counts.length];
        for (int band = 0; band < bands; band++) {
            for (int last = band; last < counts.length; last++) {
                double pixels = 0;
                double sum = 0;
                for (int first = last; first >= band; first--) {
                    pixels += counts[first];
                    sum += (double) first * counts[first];
                    double score = sum * sum / Math.max(1, pixels) + (band == 0 ? 0 : best[band - 1][first - 1]);
                    if (band == 0 || score >= best[band][last]) {
                        best[band][last] = score;
                        earlier[band][last] = first - 1;
                    }
                }
            }
        }
        var thresholds = new int[bands - 1];
        int last = counts.length - 1;
        for (int band = bands - 1; band > 0; band--) {
            last = earlier[band][last];
            thresholds[band - 1] = last;
        }
        return thresholds;
    }

    public int median() {
        int level = 0;
        for (int seen = counts[0]; 2L * seen < total; seen += counts[level]) {
            level++;
        }
        return level;
    }
}

package org.sonotriage.dicom.pixel;

import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Probes;

/**
 * How 8-bit colour is coded, and whether the samples bear that out. Speckle is a change of brightness, under a tint or
 * Doppler too: in RGB it moves all three samples, and in YCbCr hardly any but the first.
 */
enum ColourSpace {
    RGB(0, 1, 1),
    YCBCR(0, 1, 1),
    YCBCR_PARTIAL(16, 255f / 219, 255f / 224);

    private static final double DOUBTED = 0.5;
    private static final double REFUTED = 0.8;

    private static final int NEUTRAL = 128;
    private static final int NEARLY = 8;

    /** Lossy coding and shared chroma take a true colour this far past black or white. */
    private static final int OVERSHOOT = 48;

    private static final double STRAY_SHARE = 0.02;

    private final int black;
    private final float lumaGain;
    private final float chromaGain;

    ColourSpace(int black, float lumaGain, float chromaGain) {
        this.black = black;
        this.lumaGain = lumaGain;
        this.chromaGain = chromaGain;
    }

    static ColourSpace of(Photometric photometric) {
        return switch (photometric) {
            case YBR_FULL, YBR_FULL_422 -> YCBCR;
            case YBR_PARTIAL_420, YBR_PARTIAL_422 -> YCBCR_PARTIAL;
            default -> RGB;
        };
    }

    /** This one, unless the samples refute it. */
    ColourSpace checkedAgainst(byte[] samples) throws DicomException {
        int rgb = 0;
        int ycbcr = 0;
        int belowBlack = 0;
        for (int i = 0; i < Probes.COUNT && samples.length > 3; i++) {
            int at = 3 * Probes.place(i, samples.length / 3 - 1);
            belowBlack += (samples[at] & 0xFF) < black - NEARLY ? 1 : 0;
            int first = step(samples, at);
            if (!Probes.isSpeckle(first)) {
                continue;
            }
            double second = (double) step(samples, at + 1) / first;
            double third = (double) step(samples, at + 2) / first;
            if (isGreyOnlyAsYcbcr(samples, at)) {
                ycbcr++;
            } else if ((second > 0.5 && third > 0.2) || isNoColourAsYcbcr(samples, at)) {
                rgb++;
            } else if (Math.abs(second) < 0.5 && Math.abs(third) < 0.5) {
                ycbcr++;
            }
        }
        double against = rgb + ycbcr < Probes.ENOUGH ? 0 : (double) (this == RGB ? ycbcr : rgb) / (rgb + ycbcr);
        if (against >= REFUTED) {
            return this == RGB ? YCBCR : RGB;
        }
        if (against >= DOUBTED) {
            throw new DicomException("the colour space is in doubt: the samples do not fit Photometric Interpretation,"
                    + " and may be RGB or YBR");
        }
        return belowBlack > STRAY_SHARE * Probes.COUNT ? YCBCR : this;
    }

    /** In place. */
    void toRgb(byte[] samples) {
        for (int i = 0; this != RGB && i < samples.length; i += 3) {
            float luma = ((samples[i] & 0xFF) - black) * lumaGain;
            float blue = chroma(samples, i + 1) * chromaGain;
            float red = chroma(samples, i + 2) * chromaGain;
            samples[i] = Renderer.clamp(luma + 1.402f * red);
            samples[i + 1] = Renderer.clamp(luma - 0.344136f * blue - 0.714136f * red);
            samples[i + 2] = Renderer.clamp(luma + 1.772f * blue);
        }
    }

    private static boolean isGreyOnlyAsYcbcr(byte[] samples, int at) {
        return Math.abs(chroma(samples, at + 1)) <= NEARLY
                && Math.abs(chroma(samples, at + 2)) <= NEARLY
                && Math.abs(chroma(samples, at)) > 6 * NEARLY;
    }

    private static boolean isNoColourAsYcbcr(byte[] samples, int at) {
        double red = chroma(samples, at) + 1.402 * chroma(samples, at + 2);
        double blue = chroma(samples, at) + 1.772 * chroma(samples, at + 1);
        return Math.max(Math.abs(red), Math.abs(blue)) > NEUTRAL + OVERSHOOT;
    }

    private static int chroma(byte[] samples, int at) {
        return (samples[at] & 0xFF) - NEUTRAL;
    }

    private static int step(byte[] samples, int at) {
        return (samples[at + 3] & 0xFF) - (samples[at] & 0xFF);
    }
}

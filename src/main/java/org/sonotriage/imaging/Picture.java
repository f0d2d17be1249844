package org.sonotriage.imaging;

/** 8-bit pixels in rows: one channel for grey, three interleaved for RGB. Nothing writes to the samples. */
public final class Picture {
    private final int width;
    private final int height;
    private final int channels;
    private final byte[] samples;

    public Picture(int width, int height, int channels, byte[] samples) {
        if ((channels != 1 && channels != 3) || samples.length != (long) width * height * channels) {
            throw new IllegalArgumentException(
                    samples.length + " samples make no " + width + " x " + height + " x " + channels + " picture");
        }
        this.width = width;
        this.height = height;
        this.channels = channels;
        this.samples = samples;
    }

    public int width() {
        return width;
    }

    public int height() {
        return height;
    }

    public int channels() {
        return channels;
    }

    public byte[] samples() {
        return samples;
    }

    public Box bounds() {
        return new Box(0, 0, width, height);
    }

    /** The level of a grey picture. */
    public int at(int x, int y) {
        return samples[y * width + x] & 0xFF;
    }

    /** Red, green or blue: all three are the same in a grey picture. */
    public int at(int x, int y, int channel) {
        return samples[(y * width + x) * channels + channel % channels] & 0xFF;
    }

    /** ITU-R BT.601 luma. */
    public Picture grey() {
        if (channels == 1) {
            return this;
        }
        var grey = new byte[width * height];
        for (int i = 0; i < grey.length; i++) {
            grey[i] = (byte) (((samples[3 * i] & 0xFF) * 19595
                            + (samples[3 * i + 1] & 0xFF) * 38470
                            + (samples[3 * i + 2] & 0xFF) * 7471
                            + 0x8000)
                    >> 16);
        }
        return new Picture(width, height, 1, grey);
    }

    /** Black where the window leaves the picture. */
    public Picture crop(Box window) {
        if (window.equals(bounds())) {
            return this;
        }
        var cropped = new byte[window.width() * window.height() * channels];
        Box inside = window.intersection(bounds());
        for (int y = inside.top(); y < inside.bottom() && inside.width() > 0; y++) {
            int target = (y - window.top()) * window.width() + inside.left() - window.left();
            System.arraycopy(
                    samples,
                    (y * width + inside.left()) * channels,
                    cropped,
                    target * channels,
                    inside.width() * channels);
        }
        return new Picture(window.width(), window.height(), channels, cropped);
    }

    /** Bilinear, and averaging when it shrinks: the filter that the networks are trained with. */
    public Picture resize(int newWidth, int newHeight) {
        return resizeRowsAndTranspose(newWidth).resizeRowsAndTranspose(newHeight);
    }

    private Picture resizeRowsAndTranspose(int length) {
        var resized = new byte[length * height * channels];
        double scale = (double) width / length;
        double reach = Math.max(1, scale);
        var weights = new float[(int) (2 * reach) + 2];
        for (int x = 0; x < length; x++) {
            double centre = (x + 0.5) * scale;
            int first = Math.max(0, (int) (centre - reach + 0.5));
            int taps = Math.min(width, (int) (centre + reach + 0.5)) - first;
            float total = 0;
            for (int tap = 0; tap < taps; tap++) {
                weights[tap] = (float) Math.max(0, 1 - Math.abs(first + tap + 0.5 - centre) / reach);
                total += weights[tap];
            }
            for (int y = 0; y < height; y++) {
                for (int channel = 0; channel < channels; channel++) {
                    float sum = 0;
                    for (int tap = 0; tap < taps; tap++) {
                        sum += weights[tap] * (samples[(y * width + first + tap) * channels + channel] & 0xFF);
                    }
                    resized[(x * height + y) * channels + channel] = (byte) (int) (sum / total + 0.5f);
                }
            }
        }
        return new Picture(height, length, channels, resized);
    }
}

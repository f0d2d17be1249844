package org.sonotriage.imaging;

import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Resampler.Lines;

/** 8-bit pixels in rows: one channel for grey, three interleaved for RGB. Nothing writes to the samples. */
public final class Picture {
    private final int width;
    private final int height;
    private final int channels;
    private final byte[] samples;
    private @Nullable Picture grey;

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
        return samples[(y * width + x) * channels + (channels == 1 ? 0 : channel)] & 0xFF;
    }

    /** ITU-R BT.601 luma. */
    public Picture grey() {
        if (grey == null) {
            grey = channels == 1 ? this : new Picture(width, height, 1, luma());
        }
        return grey;
    }

    /** The pixels of an area whose channels differ. */
    public Mask notGrey(Box area) {
        return channels == 1
                ? Mask.EMPTY
                : Mask.ofRows(area, (y, row) -> {
                    for (int x = 0, red = 3 * (y * width + area.left()); x < row.length; x++, red += 3) {
                        row[x] = ((samples[red] ^ samples[red + 1]) | (samples[red] ^ samples[red + 2])) != 0;
                    }
                });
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

    /** Upside down. */
    public Picture flipped() {
        var flipped = new byte[samples.length];
        int row = width * channels;
        for (int y = 0; y < height; y++) {
            System.arraycopy(samples, y * row, flipped, (height - 1 - y) * row, row);
        }
        return new Picture(width, height, channels, flipped);
    }

    /** Bilinear, and averaging when it shrinks: the filter that the networks are trained with. */
    public Picture resize(int newWidth, int newHeight) {
        if (newWidth == width && newHeight == height) {
            return this;
        }
        // Across first, as in training: the other order rounds differently.
        var across = new Picture(newWidth, height, channels, new byte[newWidth * height * channels]);
        var resized = new Picture(newWidth, newHeight, channels, new byte[newWidth * newHeight * channels]);
        for (int channel = 0; channel < channels; channel++) {
            Resampler.resample(Lines.columns(this, channel), Lines.columns(across, channel));
            Resampler.resample(Lines.rows(across, channel), Lines.rows(resized, channel));
        }
        return resized;
    }

    private byte[] luma() {
        var levels = new byte[width * height];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) (((samples[3 * i] & 0xFF) * 19595
                            + (samples[3 * i + 1] & 0xFF) * 38470
                            + (samples[3 * i + 2] & 0xFF) * 7471
                            + 0x8000)
                    >> 16);
        }
        return levels;
    }
}

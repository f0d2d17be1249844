package org.sonotriage.imaging;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.IntStream;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.Run;

/** A picture with known noise through our BM3D and the bm3d package. Quality is in decibels. */
public record DenoisingTrial(double noisy, double ours, double theirs, double ourSeconds, double theirSeconds) {
    public static DenoisingTrial of(Picture clean, double deviation, Path folder) throws IOException {
        var random = new Random(1);
        var levels = new byte[clean.samples().length];
        for (int i = 0; i < levels.length; i++) {
            long level = Math.round((clean.samples()[i] & 0xFF) + deviation * random.nextGaussian());
            levels[i] = (byte) Math.max(0, Math.min(255, level));
        }
        var noisy = new Picture(clean.width(), clean.height(), 1, levels);
        PictureFiles.writePng(noisy, folder.resolve("noisy.png"));
        Run peer = Peers.script(
                "peer_filters", "bm3d", folder.resolve("noisy.png"), deviation, folder.resolve("theirs.png"));
        long start = System.nanoTime();
        Picture ours = Bm3d.denoise(noisy, deviation);
        double seconds = (System.nanoTime() - start) / 1e9;
        return new DenoisingTrial(
                psnr(noisy, clean),
                psnr(ours, clean),
                psnr(PictureFiles.read(folder.resolve("theirs.png")), clean),
                seconds,
                Double.parseDouble(peer.output().strip()));
    }

    private static double psnr(Picture picture, Picture clean) {
        double error = IntStream.range(0, clean.samples().length)
                .mapToDouble(i -> Math.pow((picture.samples()[i] & 0xFF) - (clean.samples()[i] & 0xFF), 2))
                .average()
                .orElseThrow();
        return 10 * Math.log10(255 * 255 / error);
    }
}

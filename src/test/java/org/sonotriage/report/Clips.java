package org.sonotriage.report;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Pane;
import org.sonotriage.testing.Scans;

/**
 * RLE clips, a letter for each frame: {@code .} plain tissue, {@code C} a cancer, {@code m} a bland mass, {@code D}
 * Doppler, {@code _} blank, {@code x} damaged. The level of a spot in the middle stands in for the networks.
 */
public final class Clips {
    private static final int SIDE = 200;
    private static final Picture TISSUE = Scans.PLAIN.crop(new Box(0, 0, SIDE, SIDE));
    private static final Box SPOT = new Box(85, 85, 115, 115);
    private static final int CANCER = 200;
    private static final int MASS = 150;
    private static final int PLAIN = 100;

    private Clips() {}

    public static PackManifest pack() throws IOException {
        return PackManifest.read(Scans.PACK)
                .calibrated(PackManifest.Calibration.NONE, new PackManifest.Thresholds(0.1, 0.5, 0.2, 0.7));
    }

    public static ImageResult analyse(String uid, String frames, int stated, Path folder) throws IOException {
        DataSet header = Scans.cine(Scans.scanner(), List.of(TISSUE))
                .put(Tag.SOP_INSTANCE_UID, uid)
                .put(Tag.NUMBER_OF_FRAMES, stated)
                .put(Tag.SAMPLES_PER_PIXEL, 3)
                .put(Tag.PLANAR_CONFIGURATION, 0)
                .put(Tag.PHOTOMETRIC_INTERPRETATION, "RGB");
        // Pixel Data comes last, so its 12 bytes of head and its value can be cut off and written anew.
        byte[] plain = new DicomFile(TransferSyntax.RLE_LOSSLESS, header).toBytes();
        var file = new ByteArrayOutputStream();
        file.write(plain, 0, plain.length - 12 - SIDE * SIDE);
        file.writeBytes(HexFormat.of().parseHex("e07f10004f420000ffffffff" + "feff00e000000000"));
        frames.chars().mapToObj(Clips::fragment).forEach(file::writeBytes);
        file.writeBytes(HexFormat.of().parseHex("feffdde000000000"));
        Path path = Files.write(Files.createTempFile(folder, "clip", ".dcm"), file.toByteArray());
        return new Analyser(pack(), Clips::find).analyse(path, false).orElseThrow();
    }

    private static byte[] fragment(int letter) {
        int segment = 2 * SIDE * SIDE;
        var item = ByteBuffer.allocate(8 + 64 + 3 * segment).order(ByteOrder.LITTLE_ENDIAN);
        item.putInt(0xE000_FFFE).putInt(item.capacity() - 8);
        if (letter != 'x') {
            item.putInt(3).putInt(64).putInt(64 + segment).putInt(64 + 2 * segment);
            item.position(8 + 64);
            for (int i = 0; i < 3 * SIDE * SIDE; i++) {
                item.put((byte) 0).put((byte) level(letter, i % SIDE, i / SIDE % SIDE, i / (SIDE * SIDE)));
            }
        }
        return item.array();
    }

    private static int level(int letter, int x, int y, int channel) {
        if (letter == '_') {
            return 0;
        }
        if (!SPOT.contains(new Box(x, y, x + 1, y + 1))) {
            return TISSUE.at(x, y);
        }
        return switch (letter) {
            case 'C' -> CANCER;
            case 'm' -> MASS;
            case 'D' -> channel == 0 ? 200 : 0;
            default -> PLAIN;
        };
    }

    private static Candidates find(Pane pane) {
        int level = pane.grey()
                .at(SIDE / 2 - pane.box().left(), SIDE / 2 - pane.box().top());
        var spot = new Candidate(Mask.where(SPOT, (x, y) -> true), 1, level == CANCER ? 5 : -5, List.of());
        return Candidates.of(level == PLAIN ? List.of() : List.of(spot));
    }
}

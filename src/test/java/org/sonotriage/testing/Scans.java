package org.sonotriage.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Phantom.Kind;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.PackManifest;

/** Simulated input. */
public final class Scans {
    public static final Path PACK = Path.of("models/default").toAbsolutePath();
    public static final Picture MASS = new Phantom(Kind.IRREGULAR_MASS, 31).scan();
    public static final Picture CYST = new Phantom(Kind.CYST, 10).scan();
    public static final Picture PLAIN = new Phantom(Kind.NO_LESION, 20).scan();

    /** Under the slanted bands of a source of interference. */
    public static final Picture DISTURBED = disturbed(PLAIN);

    private Scans() {}

    private static Picture disturbed(Picture scan) {
        var levels = new byte[scan.samples().length];
        for (int i = 0; i < levels.length; i++) {
            levels[i] = (byte) (int) Math.min(
                    255,
                    (scan.samples()[i] & 0xFF)
                            * (1 + 0.5 * Math.sin((i % scan.width() + Math.floorDiv(i, scan.width())) / 4.0)));
        }
        return new Picture(scan.width(), scan.height(), 1, levels);
    }

    /** The shipped pack with only its float graphs. */
    public static Path packAsOnAGpu(Path folder) throws IOException {
        Path pack = folder.resolve("floats");
        PathUtils.copyDirectory(PACK, pack);
        JsonNode manifest = Results.json(pack.resolve(PackManifest.FILE));
        assertThat(manifest.findParents("cuda"))
                .isNotEmpty()
                .allSatisfy(member -> ((ObjectNode) member).set("graph", member.get("cuda")));
        Files.writeString(pack.resolve(PackManifest.FILE), manifest.toString());
        return pack;
    }

    public static Scanner scanner() {
        return new Scanner("SIMULATED-PATIENT", "US BREAST");
    }

    public static DataSet still(Picture picture) {
        return scanner().capture(picture, Phantom.SPACING_MM);
    }

    /** Frames of a probe that slides to and fro. */
    public static List<Picture> sweep(Picture scan, int frames) {
        return IntStream.range(0, frames)
                .map(frame -> Math.abs(frame % 74 - 37))
                .mapToObj(shift -> scan.crop(new Box(shift, 0, shift + scan.width() - 37, scan.height())))
                .toList();
    }

    public static DataSet cine(Scanner scanner, List<Picture> frames) {
        var pixels = new ByteArrayOutputStream();
        frames.forEach(frame -> pixels.writeBytes(frame.samples()));
        return scanner.capture(frames.get(0), Phantom.SPACING_MM)
                .put(Tag.SOP_CLASS_UID, SopClass.US_MULTIFRAME_IMAGE.uid())
                .put(Tag.NUMBER_OF_FRAMES, frames.size())
                .put(Tag.FRAME_INCREMENT_POINTER, Tag.FRAME_TIME)
                .put(Tag.FRAME_TIME, 33)
                .put(Tag.PIXEL_DATA, Vr.OB, pixels.toByteArray());
    }

    public static Path write(DataSet image, Path file) throws IOException {
        Files.createDirectories(file.getParent());
        return Files.write(file, DicomFile.of(image).toBytes());
    }

    public static Path truncate(Path file) throws IOException {
        return Files.write(file, Arrays.copyOf(Files.readAllBytes(file), (int) Files.size(file) / 2));
    }
}

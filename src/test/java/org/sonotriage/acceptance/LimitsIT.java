package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.OutputStream;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;

/** The stated limits, in a small heap. */
class LimitsIT {
    @TempDir
    Path in;

    @TempDir
    Path out;

    @Test
    void inputPastALimitIsRefusedByName() throws IOException {
        Scans.write(Scans.still(Scans.PLAIN), in.resolve("good"));
        Scans.write(Scans.still(Scans.PLAIN).put(Tag.ROWS, 65535).put(Tag.COLUMNS, 65535), in.resolve("pixels"));
        Scans.write(Scans.still(Scans.PLAIN).put(Tag.NUMBER_OF_FRAMES, 999_999_999), in.resolve("frames"));
        DataSet nested = new DataSet();
        for (int depth = 0; depth < 40; depth++) {
            nested = new DataSet().put(Tag.CONTENT_SEQUENCE, nested);
        }
        Scans.write(Scans.still(Scans.PLAIN).put(Tag.CONTENT_SEQUENCE, nested), in.resolve("nesting"));
        try (var sparse = new RandomAccessFile(
                Scans.write(Scans.still(Scans.PLAIN), in.resolve("size")).toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        try (OutputStream file = Files.newOutputStream(in.resolve("inflation"));
                var bomb = new DeflaterOutputStream(file, new Deflater(1, true))) {
            file.write(DicomFile.head("1.2", "1.3", TransferSyntax.DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN));
            for (int megabytes = 0; megabytes < 600; megabytes++) {
                bomb.write(new byte[1 << 20]);
            }
        }

        Results results = analyzeInASmallHeap();

        assertThat(results.image("good").get("status").asText()).isEqualTo("ANALYSED");
        assertThat(List.of("pixels", "frames", "nesting", "size", "inflation"))
                .allSatisfy(name ->
                        assertThat(results.image(name).get("reason").asText()).contains("the limit of"));
        assertThat(results.json().findParents("priority"))
                .filteredOn(study -> study.at("/images/0/file").asText().endsWith("size"))
                .as("a refused file still counts against its study")
                .singleElement()
                .matches(study -> study.get("studyInstanceUid").isTextual()
                        && study.get("priority").asText().equals("UNASSESSED"));
    }

    @Test
    void aCineLargerThanTheHeapIsAnalysedAsOneLesion() throws IOException {
        Picture plain = Screens.CROWDED.around(Scans.PLAIN).grey();
        Picture mass = Screens.CROWDED.around(Scans.MASS).grey();
        int frames = 2000;
        byte[] header = DicomFile.of(Scans.cine(Scans.scanner(), List.of(plain))
                        .put(Tag.NUMBER_OF_FRAMES, frames)
                        .put(Tag.PIXEL_DATA, Vr.OB, new byte[0]))
                .toBytes();
        ByteBuffer.wrap(header)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(header.length - 4, frames * plain.samples().length);
        try (OutputStream file = Files.newOutputStream(in.resolve("cine"))) {
            file.write(header);
            for (int frame = 1; frame <= frames; frame++) {
                file.write((frame > 1200 && frame <= 1300 ? mass : plain).samples());
            }
        }
        assertThat(Files.size(in.resolve("cine"))).isGreaterThan(1000L << 20);

        JsonNode lesions = analyzeInASmallHeap().image("cine").get("lesions");

        assertThat(lesions).hasSize(1);
        assertThat(lesions.at("/0/frame").asInt()).isBetween(1201, 1300);
    }

    private Results analyzeInASmallHeap() {
        Run.sonotriage("analyze", in, "--out", out)
                .env("JAVA_OPTS", "-Xmx512m")
                .finish()
                .succeeded();
        return new Results(out);
    }
}

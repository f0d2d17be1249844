package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.demo.Phantom;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

class AnalyzeIT {
    @TempDir
    Path in;

    @TempDir
    Path out;

    @Test
    void eachBadFileGetsOneReasonAndTheRestIsAnalysed() throws IOException {
        Scanner good = Scans.scanner();
        Scanner damaged = Scans.scanner();
        Scanner ct = Scans.scanner();
        Scans.write(good.capture(Scans.CYST, Phantom.SPACING_MM), in.resolve("cyst.dcm"));
        Scans.write(damaged.capture(Scans.PLAIN, 0.08), in.resolve("plain.dcm"));
        Scans.truncate(Scans.write(damaged.capture(Scans.MASS, 0.08), in.resolve("cut.dcm")));
        Scans.write(
                ct.capture(Scans.MASS, null)
                        .put(Tag.SOP_CLASS_UID, SopClass.CT_IMAGE.uid())
                        .put(Tag.MODALITY, "CT"),
                in.resolve("ct.dcm"));
        Files.writeString(in.resolve("letter.dcm"), "Dear colleague, please find the images attached.");

        Results results = Results.analyze(in, out, "--assume-breast");

        assertThat(outcome(results, "cut.dcm")).startsWith("FAILED the data is truncated");
        assertThat(outcome(results, "letter.dcm")).isEqualTo("FAILED not a DICOM file");
        assertThat(outcome(results, "ct.dcm")).isEqualTo("SKIPPED not an ultrasound image (CT Image)");
        assertThat(results.study("null").get("score").isNull()).isTrue();
        assertThat(results.study(damaged.studyUid()).get("priority").asText()).isEqualTo("UNASSESSED");
        assertThat(results.study(ct.studyUid()).get("priority").asText()).isEqualTo("NOT_APPLICABLE");
        assertThat(results.files(ct.studyUid(), "")).isEmpty();
        JsonNode cyst = results.image("cyst.dcm").at("/lesions/0");
        assertThat(cyst.get("longAxisMm").asDouble()).isCloseTo(144 * Phantom.SPACING_MM, withinPercentage(8));
        assertThat(cyst.get("shortAxisMm").asDouble()).isCloseTo(80 * Phantom.SPACING_MM, withinPercentage(8));
        assertThat(cyst.get("areaMm2").asDouble()).isCloseTo(Math.PI * 72 * 40 * 0.08 * 0.08, withinPercentage(10));
    }

    @Test
    void itTakesWhatPeopleHaveAndASecondRunReplacesTheFirst() throws IOException {
        Scanner scanner = Scans.scanner();
        Scans.write(scanner.capture(Scans.PLAIN, 0.08), in.resolve("Études 2026/sein droit/IM 1"));
        Files.write(
                in.resolve("no preamble"),
                DataSetWriter.write(scanner.capture(Scans.MASS, 0.08), TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN));
        PictureFiles.writePng(Scans.MASS, in.resolve("picture.PNG"));
        PictureFiles.writePng(Scans.CYST, in.resolve("Études 2026/picture.png"));
        Files.writeString(in.resolve("Thumbs.db"), "thumbnails");
        Files.createSymbolicLink(in.resolve("loop"), in);

        Results.analyze(in, in.resolve("results"), "--assume-breast");
        Results results = Results.analyze(in, in.resolve("results"), "--assume-breast");

        assertThat(results.images())
                .extracting(image -> image.get("status").asText())
                .hasSize(4)
                .containsOnly("ANALYSED");
        assertThat(results.image("sein droit/IM 1").get("lesions")).isEmpty();
        assertThat(results.image("picture.PNG").get("score"))
                .isEqualTo(results.image("no preamble").get("score"));
        assertThat(results.image("picture.PNG").at("/lesions/0/longAxisMm").isNull())
                .isTrue();
        assertThat(results.files(scanner.studyUid(), "SR")).hasSize(1);
        assertThat(in.resolve("results/overlays").toFile().list())
                .containsExactlyInAnyOrder("picture.png", "picture-2.png");
    }

    @Test
    void aLesionMeasuresTheSameInTallPixelsAndInTheZoomedHalfOfADualView() throws IOException {
        DataSet tall = Scans.still(Scans.CYST.resize(560, 220));
        tall.items(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS).get(0).put(Tag.PHYSICAL_DELTA_Y, 0.016);
        var screen = new Canvas(1120, 440);
        screen.draw(Scans.PLAIN, 0, 0);
        screen.draw(Scans.CYST, 560, 0);
        DataSet left = Scans.scanner()
                .capture(Scans.PLAIN, 0.2)
                .items(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS)
                .get(0);
        DataSet right = Scans.still(Scans.CYST)
                .items(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS)
                .get(0)
                .put(Tag.REGION_LOCATION_MIN_X0, 560)
                .put(Tag.REGION_LOCATION_MAX_X1, 1119);
        Scans.write(tall, in.resolve("tall"));
        Scans.write(
                Scans.still(screen.toPicture()).put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, List.of(left, right)),
                in.resolve("dual"));

        Results results = Results.analyze(in, out);

        assertThat(results.images()).hasSize(2).allSatisfy(image -> {
            assertThat(image.get("lesions")).hasSize(1);
            assertThat(image.at("/lesions/0/longAxisMm").asDouble())
                    .isCloseTo(144 * Phantom.SPACING_MM, withinPercentage(8));
            assertThat(image.at("/lesions/0/shortAxisMm").asDouble())
                    .isCloseTo(80 * Phantom.SPACING_MM, withinPercentage(8));
        });
        assertThat(results.image("dual").at("/lesions/0/outline/0/0").asDouble())
                .isGreaterThan(560);
    }

    @Test
    void aDicomdirStandsForItsExport() throws IOException {
        Scans.write(Scans.still(Scans.MASS), in.resolve("DICOM/ST0/IM0"));
        Run.of(Peers.program("dcmmkdir"), "--recurse", "--invent", "DICOM")
                .in(in)
                .finish()
                .succeeded();
        assertThat(Results.analyze(in.resolve("DICOMDIR"), out).images())
                .extracting(image -> image.get("status").asText())
                .containsExactly("ANALYSED");
    }

    @Test
    void noFileFromOtherOrgansAndModalitiesIsGivenALesion() throws IOException {
        List<JsonNode> images = Results.analyze(RealData.dicom(""), out).images();
        assertThat(images)
                .hasSizeGreaterThan(RealData.dicomFiles("").size())
                .allMatch(image ->
                        image.get("lesions").isEmpty() && image.get("reason").isTextual());
        assertThat(images)
                .filteredOn(image -> image.get("file").asText().endsWith(".dcm"))
                .allMatch(image -> image.get("status").asText().equals("SKIPPED"));
    }

    @Test
    void aProbeInAirIsGivenNoLesionEvenUnderABreastHeader() throws IOException {
        for (Path file : RealData.dicomFiles("us(mf)?_(philips_(breast|calipers|palette)|siemens|ge_breast)")) {
            DicomFile real = DicomFile.read(file);
            real.dataSet().put(Tag.BODY_PART_EXAMINED, "BREAST");
            if (real.syntax() != TransferSyntax.EXPLICIT_VR_BIG_ENDIAN) {
                Files.write(in.resolve(file.getFileName()), real.toBytes());
            }
        }
        assertThat(Results.analyze(in, out).images())
                .hasSizeGreaterThan(6)
                .allSatisfy(image ->
                        assertThat(image.get("reason").asText()).as("%s", image).startsWith("no tissue"));
    }

    @Test
    void aMistakeGetsOneLine() throws IOException {
        Path image = Scans.write(Scans.still(Scans.PLAIN), in.resolve("image.dcm"));
        Run.sonotriage("analyze", in.resolve("absent"), "--out", out).finish().refused("absent does not exist");
        Run.sonotriage("analyze", image).finish().refused("--out");
        Run.sonotriage("analyze", image, "--out", image).finish().refused("is not a folder");
        Run.sonotriage("analyze", image, "--out", out, "--pack", in).finish().refused("no model pack");
        Run.sonotriage("analyze", image, "--out", out, "--device", "cuda:63")
                .finish()
                .refused("cannot use cuda:63");
        Run.sonotriage("serve", "--pacs", "localhost").finish().refused("AET@HOST:PORT");
        Run.sonotriage("frames", Scans.truncate(image), "--out", out).finish().refused("image.dcm", "truncated");
        Run.sonotriage("train", "best", "--data", image, "--out", out).finish().refused("no recipe 'best'", "default");
    }

    @Test
    void framesWritesEveryFrameInOrder() throws IOException {
        Run.sonotriage(
                        "frames",
                        Scans.write(Scans.cine(Scans.scanner(), List.of(Scans.PLAIN, Scans.MASS)), in.resolve("cine")),
                        "--out",
                        out)
                .finish()
                .succeeded();
        assertThat(out.toFile().list()).containsExactlyInAnyOrder("0001.png", "0002.png");
        assertThat(PictureFiles.read(out.resolve("0002.png")).samples()).isEqualTo(Scans.MASS.samples());
    }

    private static String outcome(Results results, String file) throws IOException {
        return results.image(file).get("status").asText() + " "
                + results.image(file).get("reason").asText();
    }
}

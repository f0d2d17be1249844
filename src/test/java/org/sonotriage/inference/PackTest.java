package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.scan.Pane;
import org.sonotriage.testing.Scans;

class PackTest {
    private static final Path FIXTURES = Path.of("src/test/resources/packs");

    @TempDir
    Path copy;

    @BeforeEach
    void copyTheShippedPack() throws IOException {
        PathUtils.copyDirectory(Scans.PACK, copy);
    }

    @Test
    void theShippedPackKeepsToItsBudget() throws IOException {
        assertThat(PathUtils.sizeOfDirectory(Scans.PACK)).isLessThanOrEqualTo(50_000_000);
    }

    @Test
    void aMassThatTheDetectorMissesIsStillFoundByTheSurveyor() throws IOException {
        PackManifest.Graph graph =
                PackManifest.read(copy).detector().members().get(0).graph();
        byte[] noBoxes = Files.readAllBytes(FIXTURES.resolve("blind-detector.onnx"));
        Files.write(copy.resolve(graph.file()), noBoxes);
        Path file = copy.resolve(PackManifest.FILE);
        Files.writeString(file, Files.readString(file).replace(graph.sha256(), DigestUtils.sha256Hex(noBoxes)));
        try (Pack pack = Pack.open(copy, Device.CPU)) {
            assertThat(pack.detector().propose(new Tissue(Scans.MASS, 1))).isEmpty();
            assertThat(find(pack)
                            .all()
                            .get(0)
                            .probability(
                                    pack.manifest().calibration(),
                                    pack.manifest().thresholds().lesion()))
                    .isGreaterThan(pack.manifest().thresholds().high());
        }
    }

    @Test
    void aManifestOfFormat1OpensWholeAndKeepsItsDigest() throws IOException {
        PackManifest.read(FIXTURES.resolve("format-1")).write(copy);
        assertThat(copy.resolve(PackManifest.FILE)).hasSameTextualContentAs(FIXTURES.resolve("format-1/pack.json"));
    }

    @Test
    void aPackWithoutASurveyorFindsLesionsAndNothingStrange() throws IOException {
        Path file = copy.resolve(PackManifest.FILE);
        Files.writeString(file, Files.readString(file).replaceFirst("(?s)\"surveyor\".*?(?=\"segmenter\")", ""));
        try (Pack pack = Pack.open(copy, Device.CPU)) {
            assertThat(find(pack).all().get(0).confidence()).isGreaterThan(0.5);
            assertThat(find(pack).strangeness()).isZero();
        }
    }

    @Test
    void anAlteredOrMissingGraphIsRefused() throws IOException {
        Path graph = copy.resolve(
                PackManifest.read(copy).segmenter().members().get(0).graph().file());
        Files.write(graph, new byte[1], StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Pack.open(copy, Device.CPU))
                .hasMessageContaining("altered")
                .hasMessageContaining(graph.toString());
        Files.delete(graph);
        assertThatThrownBy(() -> Pack.open(copy, Device.CPU)).hasMessageContaining(graph + " is missing");
    }

    @Test
    void aPackFromBeforeTheStudyPolicyOpensWithItsDefault() throws IOException {
        Path file = copy.resolve(PackManifest.FILE);
        Files.writeString(file, Files.readString(file).replaceFirst("(?s)\"thresholds\".*?}", """
                "thresholds": {"proposal": 0.2, "lesion": 0.3, "medium": 0.1, "high": 0.4}"""));
        PackManifest old = PackManifest.read(copy);
        assertThat(old.thresholds()).isEqualTo(new Thresholds(0.2, 0.3, 0.1, 0.4, 0.9, null));

        PackManifest fitted = old.with(old.thresholds().alwaysHighFrom(0.8));
        fitted.write(copy);
        assertThat(PackManifest.read(copy)).isEqualTo(fitted);
    }

    @Test
    void aSiteMovesOneThresholdAndKeepsTheOther() throws IOException {
        PackManifest shipped = PackManifest.read(copy);
        try (Pack pack = Pack.open(copy, shipped.movedTo(Optional.empty(), Optional.of(0.97)), Device.CPU)) {
            assertThat(pack.manifest().thresholds())
                    .extracting(Thresholds::medium, Thresholds::high, Thresholds::alwaysHigh)
                    .containsExactly(shipped.thresholds().medium(), 0.97, 0.97);
            assertThat(pack.manifest().digest()).isNotEqualTo(shipped.digest());
        }
    }

    @ParameterizedTest
    @CsvSource({"0.6, 0.5", "0, 0.5", "10.0, 50.0", "0.1, 1", "NaN, 0.5"})
    void aSitesThresholdsOutOfOrderOrRangeAreNamed(double medium, double high) {
        assertThatThrownBy(() -> PackManifest.read(copy).movedTo(Optional.of(medium), Optional.of(high)))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining("between 0 and 1")
                .hasMessageEndingWith("medium is " + medium + " and high is " + high);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "formatVersion" ?: 2 | "formatVersion": 4  | format version 4
            "medium" ?: [0-9.]+  | "medium": 1.5       | thresholds: thresholds must lie between 0 and 1
            "slope" ?: [0-9.]+,  | ''                  | slope
            "RESIZE"             | "SHARPEN"           | SHARPEN
            "size" ?: 224        | "size": 100         | does not run
            "file" ?: "          | "file": "../        | not the name of a file in the pack
            "name"               | "name": "x", "name" | Duplicate field
            "name"               | name                | line
            """)
    void aFaultInTheManifestIsNamed(String pattern, String replacement, String cause) throws IOException {
        Path file = copy.resolve(PackManifest.FILE);
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
        assertThatThrownBy(() -> Pack.open(copy, Device.CPU))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("org.sonotriage");
    }

    private static Candidates find(Pack pack) {
        return new CandidateFinder(pack).find(new Pane(Scans.MASS.bounds(), Scans.MASS, 1));
    }
}

package org.sonotriage.inference;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.demo.Phantom;
import org.sonotriage.imaging.Box;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.scan.Pane;
import org.sonotriage.testing.Results;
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
        assertThat(PathUtils.sizeOfDirectory(Scans.PACK)).isLessThanOrEqualTo(60_000_000);
    }

    @Test
    void aMassThatTheDetectorMissesIsStillFoundByTheSurveyor() throws IOException {
        ObjectNode manifest = (ObjectNode) Results.json(copy.resolve(PackManifest.FILE));
        // As in older packs: a stage of its own, and full trust in whatever is marked.
        manifest.set("surveyor", manifest.get("detector").deepCopy());
        manifest.withObject("/calibration").remove("trustedFrom");
        blindTheDetector(manifest);
        try (Pack pack = Pack.open(copy, Device.CPU)) {
            assertThat(pack.detector().detect(new Tissue(Scans.MASS, 1)).proposals())
                    .isEmpty();
            assertThat(find(pack)
                            .all()
                            .get(0)
                            .probability(
                                    pack.manifest().calibration(),
                                    pack.manifest().thresholds().lesion()))
                    .isGreaterThan(pack.manifest().thresholds().high());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1", "format-2"})
    void anOlderManifestOpensWhole(String format) throws IOException {
        PackManifest.read(FIXTURES.resolve(format)).write(copy);
        assertThat(copy.resolve(PackManifest.FILE)).hasSameTextualContentAs(FIXTURES.resolve(format + "/pack.json"));
    }

    @Test
    void anOlderPackKeepsTheDigestThatItsStoredResultsName() throws IOException {
        assertThat(PackManifest.read(FIXTURES.resolve("format-2")).digest())
                .isEqualTo("3685f39d6162c3cade0a3f0eccc1d2225e7de53697a0d6ce12f7da6d5a63fe00");
    }

    @Test
    void aPackWithoutASurveyJudgesAnOutlineAndFindsNothingStrange() throws IOException {
        blindTheDetector((ObjectNode) Results.json(copy.resolve(PackManifest.FILE)));
        var phantom = new Phantom(Phantom.Kind.IRREGULAR_MASS, 1);
        try (Pack pack = Pack.open(copy, Device.CPU)) {
            Candidates judged = new CandidateFinder(pack)
                    .judge(new Pane(phantom.scan().bounds(), phantom.scan(), 1), List.of(phantom.lesion()));
            assertThat(judged.all().get(0).logOdds()).isPositive();
            assertThat(judged.strangeness()).isZero();
        }
    }

    @Test
    void theSegmenterAndTheJudgeShareOnePassOfTheEncoder() throws IOException {
        PackManifest pack = PackManifest.read(copy);
        var tissue = new Tissue(Scans.MASS, 1);
        var box = new Box(100, 80, 260, 200);
        BiFunction<PackManifest.Stage, Box, Sight> sight = (stage, lesion) -> tissue.sight(
                new Ensemble(stage, List.of(), null).window(tissue, box, lesion), stage.size(), stage.preparation());

        assertThat(sight.apply(pack.classifier(), box.grown(9))).isSameAs(sight.apply(pack.segmenter(), box));
        assertThat(pack.classifier().surroundings()).isEqualTo(pack.detector().size());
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
        Files.writeString(
                copy.resolve(PackManifest.FILE),
                Files.readString(FIXTURES.resolve("format-2/pack.json")).replaceFirst("(?s)\"thresholds\".*?}", """
                "thresholds": {"proposal": 0.2, "lesion": 0.3, "medium": 0.1, "high": 0.4}"""));
        PackManifest old = PackManifest.read(copy);
        assertThat(old.thresholds()).isEqualTo(new Thresholds(0.2, 0.3, 0.1, 0.4, 0.9, null, null));

        PackManifest fitted = old.with(old.thresholds().alwaysHighFrom(0.8));
        fitted.write(copy);
        assertThat(PackManifest.read(copy)).isEqualTo(fitted);
    }

    @Test
    void aSiteMovesOneThresholdAndKeepsTheOther() throws IOException {
        PackManifest shipped = PackManifest.read(copy);
        try (Pack pack =
                Pack.open(copy, shipped.movedTo(Optional.empty(), Optional.of(0.97), Optional.empty()), Device.CPU)) {
            assertThat(pack.manifest().thresholds())
                    .extracting(Thresholds::medium, Thresholds::high, Thresholds::alwaysHigh)
                    .containsExactly(shipped.thresholds().medium(), 0.97, 0.97);
            assertThat(pack.manifest().digest()).isNotEqualTo(shipped.digest());
        }
    }

    @Test
    void aSiteSetsHighByTheShareOfStudiesThatItCanReadFirst() throws IOException {
        PackManifest shipped = PackManifest.read(copy);
        Function<Integer, PackManifest> reading =
                percent -> shipped.movedTo(Optional.empty(), Optional.empty(), Optional.of(percent));

        assertThat(Stream.of(50, 20, 10, 5)
                        .map(reading)
                        .map(pack -> pack.thresholds().high()))
                .isSorted()
                .doesNotHaveDuplicates();
        assertThatThrownBy(() -> reading.apply(0)).isInstanceOf(Mistake.class).hasMessageContaining("1 to 50 percent");
        assertThatThrownBy(() -> shipped.movedTo(Optional.empty(), Optional.of(0.5), Optional.of(10)))
                .hasMessageContaining("not both");
        assertThatThrownBy(() -> PackManifest.read(FIXTURES.resolve("format-2"))
                        .movedTo(Optional.empty(), Optional.empty(), Optional.of(10)))
                .hasMessageContaining("calibrate it first");
    }

    @ParameterizedTest
    @CsvSource({"0.6, 0.5", "0, 0.5", "10.0, 50.0", "0.1, 1", "NaN, 0.5"})
    void aSitesThresholdsOutOfOrderOrRangeAreNamed(double medium, double high) {
        assertThatThrownBy(
                        () -> PackManifest.read(copy).movedTo(Optional.of(medium), Optional.of(high), Optional.empty()))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining("between 0 and 1")
                .hasMessageEndingWith("medium is " + medium + " and high is " + high);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            "formatVersion" ?: 4 | "formatVersion": 5  | format version 5
            "medium" ?: [0-9.]+  | "medium": 1.5       | thresholds: thresholds must lie between 0 and 1
            "slope" ?: [0-9.]+,  | ''                  | slope
            "RESIZE"             | "SHARPEN"           | SHARPEN
            "size" ?: 196        | "size": 100         | does not run
            "file" ?: "          | "file": "../        | not the name of a file in the pack
            "name"               | "name": "x", "name" | Duplicate field
            "name"               | name                | line
            (?s)"encoder".*?(?="detector") | ''        | there is no encoder
            ,\\s*"surroundings" ?: 196 | ''            | gives them no size
            """)
    void aFaultInTheManifestIsNamed(String pattern, String replacement, String cause) throws IOException {
        Path file = copy.resolve(PackManifest.FILE);
        Files.writeString(file, Files.readString(file).replaceFirst(pattern, replacement));
        assertThatThrownBy(() -> Pack.open(copy, Device.CPU))
                .isInstanceOf(Mistake.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("org.sonotriage");
    }

    private void blindTheDetector(ObjectNode manifest) throws IOException {
        byte[] noBoxes = Files.readAllBytes(FIXTURES.resolve("blind-detector.onnx"));
        Files.write(copy.resolve("blind.onnx"), noBoxes);
        manifest.withObject("/detector")
                .put("size", 224)
                .withObject("/members/0/graph")
                .put("file", "blind.onnx")
                .put("sha256", DigestUtils.sha256Hex(noBoxes));
        Files.writeString(copy.resolve(PackManifest.FILE), manifest.toString());
    }

    private static Candidates find(Pack pack) {
        return new CandidateFinder(pack).find(new Pane(Scans.MASS.bounds(), Scans.MASS, 1));
    }
}

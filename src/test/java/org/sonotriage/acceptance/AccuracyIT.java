package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.metrics.Evaluation;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.scan.Pane;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Screens;

/** What the shipped pack must reach on real images. */
class AccuracyIT {
    @TempDir
    Path folder;

    @Test
    void theTestFoldReachesItsFiguresBareAndSetIntoScannerScreens() throws IOException {
        JsonNode bare = evaluate(RealData.manifest(), "--folds", 0);
        assertThat(List.of(
                        bare.get("benign").asInt(),
                        bare.get("malignant").asInt(),
                        bare.get("normal").asInt()))
                .containsExactly(116, 54, 82);
        assertThat(figure(bare, "dice")).isGreaterThanOrEqualTo(0.81);
        assertThat(figure(bare, "auc")).isGreaterThanOrEqualTo(0.93);
        assertThat(figure(bare, "cancersOutlined")).isGreaterThanOrEqualTo(0.92);
        assertThat(figure(bare, "sensitivityAtMedium")).isGreaterThanOrEqualTo(0.95);
        assertThat(figure(bare, "normalsMarked")).isLessThanOrEqualTo(0.15);
        assertThat(figure(bare, "calibrationError")).isLessThanOrEqualTo(0.08);
        assertThat(figure(bare, "unfamiliar")).isLessThanOrEqualTo(0.01);
        JsonNode metrics = Results.json(folder.resolve("metrics.json"));
        assertThat(metrics.requiredAt("/examinations/auc/value").asDouble()).isGreaterThanOrEqualTo(0.83);
        assertThat(metrics.requiredAt("/examinations/patients").findValuesAsText("source"))
                .hasSize(7)
                .containsOnly("BUS-UCLM");
        assertThat(figure(bare, "lesionsOutlined")).isGreaterThanOrEqualTo(0.92);
        assertThat(figure(metrics.at("/sources/BrEaST"), "longAxisError")).isLessThanOrEqualTo(0.15);
        for (String descriptor : List.of("shape", "margin", "posteriorFeatures")) {
            JsonNode agreement = metrics.requiredAt("/descriptors/" + descriptor);
            assertThat(agreement.at("/agreement/value").asDouble())
                    .as(descriptor)
                    .isGreaterThan(agreement.get("commonest").asDouble());
        }
        assertThatCancersAreReadFirst(simulation());
        JsonNode studies = simulation().requiredAt("/studies/assumed");
        assertThat(studies.requiredAt("/withoutCancer/high").asDouble()).isLessThanOrEqualTo(0.15);
        assertThat(studies.requiredAt("/withoutCancer/routine").asDouble()).isGreaterThanOrEqualTo(0.1);
        assertThat(studies.requiredAt("/withCancer/high").asDouble()).isGreaterThanOrEqualTo(0.6);
        assertThat(studies.requiredAt("/withCancer/routine").asDouble()).isLessThanOrEqualTo(0.03);

        JsonNode onScreens = evaluate(setIntoScreens(RealData.testFold().stream()
                .filter(image -> image.mask() != null)
                .toList()));
        System.out.printf(
                "Dice %.3f and AUC %.3f bare, %.3f and %.3f on screens%n",
                figure(bare, "dice"), figure(bare, "auc"), figure(onScreens, "dice"), figure(onScreens, "auc"));
        assertThat(figure(onScreens, "dice")).isGreaterThanOrEqualTo(figure(bare, "dice") - 0.02);
        assertThat(figure(onScreens, "auc")).isGreaterThanOrEqualTo(figure(bare, "auc") - 0.02);

        JsonNode floats = evaluate(RealData.manifest(), "--folds", 0, "--pack", Scans.packAsOnAGpu(folder));
        assertThat(figure(bare, "dice")).isGreaterThanOrEqualTo(figure(floats, "dice") - 0.005);
        assertThat(figure(bare, "auc")).isGreaterThanOrEqualTo(figure(floats, "auc") - 0.005);
        double examinations = metrics.requiredAt("/examinations/auc/value").asDouble();
        double examinationsInFloats = Results.json(folder.resolve("metrics.json"))
                .requiredAt("/examinations/auc/value")
                .asDouble();
        System.out.printf(
                "In floats: Dice %.4f against %.4f, AUC %.4f against %.4f, of examinations %.4f against %.4f%n",
                figure(floats, "dice"),
                figure(bare, "dice"),
                figure(floats, "auc"),
                figure(bare, "auc"),
                examinationsInFloats,
                examinations);
        assertThat(examinations).isGreaterThanOrEqualTo(examinationsInFloats - 0.005);
    }

    @Test
    void aLoneClearCancerAmongNineteenNormalImagesIsHigh() throws IOException {
        List<LabelledImage> fold = RealData.testFold();
        try (Pack pack = Pack.open(Scans.PACK, Device.CPU)) {
            List<ImageResult> study = new Evaluation(pack, new Batch((_, _) -> {}))
                            .automatic(Stream.concat(
                                            fold.stream()
                                                    .filter(image -> image.label() == LabelledImage.Label.NORMAL)
                                                    .limit(19),
                                            Stream.of(clearCancer()))
                                    .toList())
                            .stream()
                            .map(Outcome::result)
                            .toList();
            assertThat(Study.of("", study, pack.manifest().thresholds()).priority())
                    .isEqualTo(Priority.HIGH);
        }
    }

    private LabelledImage clearCancer() throws IOException {
        Path file = folder.resolve("mass.png");
        PictureFiles.writePng(Scans.MASS, file);
        return new LabelledImage(file, null, LabelledImage.Label.MALIGNANT, "", "", null, Set.of(), null);
    }

    @Test
    void javaAndPytorchAgree() throws IOException {
        List<LabelledImage> fold = RealData.testFold();
        List<Picture> pictures = new ArrayList<>();
        for (int i = 0; i < fold.size(); i += 5) {
            PictureFiles.writePng(fold.get(i).picture(), folder.resolve(pictures.size() + ".png"));
            pictures.add(fold.get(i).picture().grey());
        }
        Peers.script("pytorch_candidates", Scans.PACK, folder);
        double leastDice = 1;
        double mostApart = 0;
        try (Pack pack = Pack.open(Scans.packAsOnAGpu(folder), Device.CPU)) {
            for (int i = 0; i < pictures.size(); i++) {
                List<Candidate> ours = new CandidateFinder(pack)
                        .find(new Pane(pictures.get(i).bounds(), pictures.get(i), 1))
                        .all();
                JsonNode theirs = Results.json(folder.resolve(i + ".json"));
                assertThat(ours).as("image %d", i).hasSize(theirs.size());
                for (int n = 0; n < ours.size(); n++) {
                    Picture drawn = PictureFiles.read(folder.resolve(i + "-" + n + ".mask"));
                    leastDice = Math.min(
                            leastDice,
                            ours.get(n).mask().dice(Mask.where(drawn.bounds(), (x, y) -> drawn.at(x, y) > 0)));
                    mostApart = Math.max(
                            mostApart,
                            Math.abs(ours.get(n)
                                            .probability(
                                                    pack.manifest().calibration(),
                                                    pack.manifest().thresholds().lesion())
                                    - theirs.get(n).asDouble()));
                }
            }
        }
        System.out.printf(
                "Against PyTorch on %d images: least Dice %.4f, probabilities at most %.4f apart%n",
                pictures.size(), leastDice, mostApart);
        assertThat(leastDice).isGreaterThanOrEqualTo(0.97);
        assertThat(mostApart).isCloseTo(0, within(0.03));
    }

    private static void assertThatCancersAreReadFirst(JsonNode simulation) {
        JsonNode cancers = simulation.requiredAt("/queue/waits/cancers");
        assertThat(cancers.requiredAt("/firstComeFirstServed/median").asDouble())
                .isGreaterThanOrEqualTo(
                        3 * cancers.requiredAt("/prioritised/median").asDouble());

        assertThat(simulation.requiredAt("/queue/pastLimit").asDouble()).isPositive();
        assertThat(simulation.requiredAt("/queue/longestUnforcedWait").asDouble())
                .isZero();
    }

    private JsonNode simulation() throws IOException {
        return Results.json(folder.resolve("metrics.json")).get("simulation");
    }

    private JsonNode evaluate(Path manifest, Object... options) throws IOException {
        Run.sonotriage("evaluate", manifest, "--out", folder)
                .with(options)
                .finish()
                .succeeded();
        return Results.json(folder.resolve("metrics.json")).get("overall");
    }

    private static double figure(JsonNode accuracy, String name) {
        return accuracy.requiredAt("/figures/" + name + "/value").asDouble();
    }

    /** As DICOM without regions, so that only the pixels say where the tissue is. */
    private Path setIntoScreens(List<LabelledImage> images) throws IOException {
        List<String> rows = new ArrayList<>(List.of("image,mask,label"));
        rows.addAll(new Batch((_, _) -> {})
                .map(IntStream.range(0, images.size()).boxed().toList(), i -> {
                    Screens layout = List.of(Screens.values()).get(i % Screens.values().length);
                    Picture tissue = images.get(i).picture();
                    Picture screen = layout.around(tissue);
                    Box place = layout.placeOf(tissue);
                    Scans.write(Scans.scanner().capture(screen, null), folder.resolve(i + ".dcm"));
                    Box window = new Box(
                            -place.left(), -place.top(), screen.width() - place.left(), screen.height() - place.top());
                    PictureFiles.writePng(
                            PictureFiles.read(images.get(i).mask()).crop(window), folder.resolve(i + ".png"));
                    return i + ".dcm," + i + ".png," + images.get(i).label();
                }));
        return Files.write(folder.resolve("screens.csv"), rows);
    }
}

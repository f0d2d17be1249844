package org.sonotriage.training;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.PackManifest.View;

/** With a script in Python's place, which notes each job and writes its file. */
class TrainerTest {
    @TempDir
    Path folder;

    private Path toolkit;
    private Path work;

    @BeforeEach
    void standInForPython() throws IOException {
        work = Files.createDirectory(folder.resolve("work"));
        toolkit = folder.resolve("toolkit");
        Files.createDirectories(toolkit.resolve("trainer/papers"));
        Files.writeString(toolkit.resolve("trainer/papers/loss.py"), "weight = 1");
        Files.writeString(toolkit.resolve("requirements.txt"), "torch==1");
        Path python = Files.writeString(folder.resolve("python"), """
                #!/bin/sh
                echo "$4" >> "$0.log"
                echo weights > "${3%.json}.onnx"
                """);
        Files.setPosixFilePermissions(python, PosixFilePermissions.fromString("rwx------"));
        draw("image.png", 1);
        draw("mask.png", 1);
    }

    @Test
    void aChangedTrainerOrLibraryTrainsAgainAndAnUnchangedOneDoesNot() throws IOException {
        assertThat(train(Label.BENIGN)).containsExactly("cuda:1");
        Files.writeString(toolkit.resolve("trainer/loss.pyc"), "left by an editor");
        assertThat(train(Label.BENIGN)).hasSize(1);

        Files.writeString(toolkit.resolve("trainer/papers/loss.py"), "weight = 2");
        assertThat(train(Label.BENIGN)).hasSize(2);
        Files.writeString(toolkit.resolve("requirements.txt"), "torch==2");
        assertThat(train(Label.BENIGN)).hasSize(3);
    }

    @Test
    void aChangedImageMaskOrLabelTrainsAgain() throws IOException {
        train(Label.BENIGN);
        draw("image.png", 2);
        assertThat(train(Label.BENIGN)).hasSize(2);
        draw("mask.png", 2);
        assertThat(train(Label.BENIGN)).hasSize(3);
        assertThat(train(Label.MALIGNANT)).hasSize(4);
    }

    @Test
    void noStepChoosesADeviceOfItsOwn() {
        noClasses()
                .should()
                .accessField(Device.class, "AUTO")
                .orShould()
                .accessField(Device.class, "CPU")
                .check(new ClassFileImporter().importPath("target/classes/org/sonotriage/training"));
    }

    @Test
    void aDeviceThatCannotCalibrateIsRefusedBeforeAnyTraining() throws IOException {
        List<LabelledImage> images = IntStream.range(0, 12)
                .mapToObj(i -> image(i < 6 ? Label.BENIGN : Label.MALIGNANT, "patient " + i))
                .toList();
        var training = new Training(
                recipe(), Path.of("models"), work, Device.parse("cuda:99"), true, new Batch((_, _) -> {}), step -> {
                    throw new AssertionError("it began with: " + step);
                });

        assertThatThrownBy(() -> training.run(images, folder.resolve("pack")))
                .hasMessageContaining("cannot use cuda:99");
    }

    /** Returns the device of each job so far. */
    private List<String> train(Label label) throws IOException {
        var python = new Python(toolkit, folder.resolve("python").toString());
        new Trainer(python, work, Device.parse("cuda:1"), true, 1)
                .train(
                        "segmenter",
                        View.CROP,
                        recipe().segmenter(),
                        Sample.prepare(image(label, ""), List.of(), false, work),
                        Trainer.Earlier.NOTHING,
                        folder);
        return Files.readAllLines(folder.resolve("python.log"));
    }

    private static Recipe recipe() throws IOException {
        return Recipe.read("dbu-net", Path.of("models/recipes"));
    }

    private LabelledImage image(Label label, String group) {
        return new LabelledImage(
                folder.resolve("image.png"), folder.resolve("mask.png"), label, "", group, 1, Set.of(), null);
    }

    private void draw(String name, int dot) throws IOException {
        var samples = new byte[64 * 64];
        samples[dot] = 1;
        PictureFiles.writePng(new Picture(64, 64, 1, samples), folder.resolve(name));
    }
}

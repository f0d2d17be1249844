package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.place.Annotation;
import org.sonotriage.testing.AnnotationTrial;
import org.sonotriage.testing.DrawnAnnotation;
import org.sonotriage.testing.RealData;

/** Not part of the test run. docs/annotation.md has its command and its figures. */
class AnnotationBenchmark {
    @ParameterizedTest
    @CsvSource({"true, false", "true, true", "false, false", "false, true"})
    void realImages(boolean annotated, boolean testFold) throws IOException {
        Set<String> labelled = AnnotationTrial.labels().keySet();

        var trial = AnnotationTrial.on(Manifest.read(RealData.manifest()).stream()
                .filter(image -> labelled.contains(AnnotationTrial.nameOf(image)) == annotated)
                .filter(image -> Objects.equals(image.fold(), 0) == testFold)
                .toList());

        System.out.printf("annotated %s, fold 0 %s: %s%n", annotated, testFold, trial);
        assertThat(trial.side.wrong()).isEmpty();
        assertThat(trial.axilla.wrong()).isEmpty();
    }

    @Test
    void drawnOnRealTissue() throws IOException, FontFormatException {
        List<Font> fonts = fonts();
        List<LabelledImage> tissues = RealData.testFold().stream()
                .filter(image -> image.flags().isEmpty() && !image.isFrom("BUSI"))
                .toList();
        var annotated = new AnnotationTrial();
        var traps = new AnnotationTrial();

        for (int seed = 1000; seed < 1330; seed++) {
            Picture tissue = tissues.get(seed % tissues.size()).picture();
            annotated.add(DrawnAnnotation.of(seed, fonts, tissue));
            if (seed % 5 == 0) {
                traps.add("traps alone, " + seed, DrawnAnnotation.without(seed, fonts, tissue), Annotation.NONE);
            }
        }

        System.out.printf("%d fonts: %s%ntraps alone: %s%n", fonts.size(), annotated, traps);
        assertThat(annotated.side.wrong()).isEmpty();
        assertThat(annotated.side.shareRight()).isGreaterThanOrEqualTo(0.9);
        assertThat(annotated.clock.wrong()).isEmpty();
        assertThat(annotated.clock.shareRight()).isGreaterThanOrEqualTo(0.9);
        assertThat(traps.side.wrong()).isEmpty();
    }

    /** The upright TrueType fonts under the folder that the property {@code fonts} names. */
    private static List<Font> fonts() throws IOException, FontFormatException {
        try (Stream<Path> files = Files.walk(Path.of(System.getProperty("fonts", "/usr/share/fonts")))) {
            return DrawnAnnotation.fonts(files.filter(file -> file.toString().endsWith(".ttf"))
                    .filter(file -> !file.getFileName().toString().matches(".*(Italic|Oblique|Thin|Light|Math).*"))
                    .sorted()
                    .toList());
        }
    }
}

package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Font;
import java.awt.FontFormatException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.FrameSource;
import org.sonotriage.scan.Regions;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Screen;
import org.sonotriage.scan.place.Annotation;
import org.sonotriage.scan.place.Place;
import org.sonotriage.testing.AnnotationTrial;
import org.sonotriage.testing.DrawnAnnotation;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;
import org.sonotriage.testing.Slow;

/** AnnotationBenchmark runs the same trials in full. */
class AnnotationReaderTest {
    private final AnnotationReader reader = new AnnotationReader();

    @Test
    @Slow
    void onRealImagesTheSideIsMostlyReadAndNeverWrong() throws IOException {
        Set<String> labelled = AnnotationTrial.labels().keySet();
        List<LabelledImage> all = Manifest.read(RealData.manifest());

        var trial = AnnotationTrial.on(IntStream.range(0, all.size())
                .filter(i -> i % 50 == 0 || labelled.contains(AnnotationTrial.nameOf(all.get(i))))
                .mapToObj(all::get)
                .toList());

        assertSideAndClock(trial);
        assertThat(trial.zone.wrong()).isEmpty();
        assertThat(trial.axilla.shareRight()).as("%s", trial).isGreaterThanOrEqualTo(0.8);
    }

    @Test
    @Slow
    void drawnAnnotationsAreReadUnderMisleadingBanners() throws IOException, FontFormatException {
        List<Font> fonts = AnnotationTrial.dejaVu();
        var trial = new AnnotationTrial();

        for (int seed = 0; seed < 22; seed++) {
            trial.add(DrawnAnnotation.of(seed, fonts, Scans.MASS));
        }
        for (int seed = 0; seed < 4; seed++) {
            trial.add("traps alone, " + seed, DrawnAnnotation.without(seed, fonts, Scans.MASS), Annotation.NONE);
        }

        assertSideAndClock(trial);
    }

    @Test
    void oneReaderTellsImagesApartOnManyThreads() throws IOException, FontFormatException {
        List<Font> fonts = AnnotationTrial.dejaVu();
        var first = DrawnAnnotation.of(0, fonts, Scans.MASS);
        var second = DrawnAnnotation.of(11, fonts, Scans.MASS);

        List<Place> places = List.of(first, second, first, second).parallelStream()
                .map(drawn -> reader.read(drawn.frame(), Screen.of(drawn.frame(), Regions.NONE))
                        .place())
                .toList();

        assertThat(places).containsExactly(first.place(), second.place(), first.place(), second.place());
    }

    @Test
    void theSettingsOfRealScannersStateNothing() throws IOException {
        for (String name : List.of("us_acuson_thyroid_ybrfull_rle.dcm", "us_philips_echo_mono2_jpeglossless.dcm")) {
            Path file = RealData.dicom(name);
            Scan scan = Scan.read(file);
            try (FrameSource frames = scan.pixels().open()) {
                Picture frame = frames.read(1);
                Screen screen = Screen.of(frame, scan.regions());

                assertThat(screen.panes()).isNotEmpty();
                assertThat(reader.read(frame, screen)).as(name).isEqualTo(Annotation.NONE);
            }
        }
    }

    private static void assertSideAndClock(AnnotationTrial trial) {
        assertThat(trial.side.wrong()).isEmpty();
        assertThat(trial.clock.wrong()).isEmpty();
        assertThat(trial.axilla.wrong()).isEmpty();
        assertThat(trial.side.shareRight()).as("%s", trial).isGreaterThanOrEqualTo(0.9);
        assertThat(trial.clock.shareRight()).as("%s", trial).isGreaterThanOrEqualTo(0.9);
    }
}

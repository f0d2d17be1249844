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
                .filter(i -> i % 150 == 0 || labelled.contains(AnnotationTrial.nameOf(all.get(i))))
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
        for (int seed = 0; seed < 2; seed++) {
            trial.add("traps alone, " + seed, DrawnAnnotation.without(seed, fonts, Scans.MASS), Annotation.NONE);
        }

        assertSideAndClock(trial);
    }

    @Test
    void aSharedReaderReadsAsANewOneDoes() throws IOException, FontFormatException {
        List<Font> fonts = AnnotationTrial.dejaVu();
        Picture first = DrawnAnnotation.of(0, fonts, Scans.MASS).frame();
        Picture second = DrawnAnnotation.of(11, fonts, Scans.MASS).frame();
        Place ofFirst = place(new AnnotationReader(), first);
        Place ofSecond = place(new AnnotationReader(), second);

        List<Place> places = List.of(first, second, first, second).parallelStream()
                .map(frame -> place(reader, frame))
                .toList();

        assertThat(ofFirst.side().contradicts(ofSecond.side())).isTrue();
        assertThat(places).containsExactly(ofFirst, ofSecond, ofFirst, ofSecond);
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

    private static Place place(AnnotationReader reader, Picture frame) {
        return reader.read(frame, Screen.of(frame, Regions.NONE)).place();
    }

    private static void assertSideAndClock(AnnotationTrial trial) {
        assertThat(trial.side.wrong()).isEmpty();
        assertThat(trial.clock.wrong()).isEmpty();
        assertThat(trial.axilla.wrong()).isEmpty();
        assertThat(trial.side.shareRight()).as("%s", trial).isGreaterThanOrEqualTo(0.9);
        assertThat(trial.clock.shareRight()).as("%s", trial).isGreaterThanOrEqualTo(0.9);
    }
}

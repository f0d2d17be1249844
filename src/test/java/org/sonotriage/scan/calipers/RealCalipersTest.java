package org.sonotriage.scan.calipers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.imaging.Point;
import org.sonotriage.testing.RealData;

class RealCalipersTest {
    @Test
    void theyAreFoundInTheFlaggedImagesOfTheTestFoldAndNotInAQuarterOfTheRest() throws IOException {
        List<LabelledImage> fold = CaliperTrial.images().stream()
                .filter(image -> Objects.equals(image.fold(), 0))
                .toList();

        var trial = CaliperTrial.on(IntStream.range(0, fold.size())
                .filter(i -> i % 4 == 0 || CaliperTrial.isFlagged(fold.get(i)))
                .mapToObj(fold::get)
                .toList());

        assertThat(trial.foundShare()).as("%s", trial).isGreaterThanOrEqualTo(0.95);
        assertThat(trial.falseShare()).as("%s", trial).isLessThanOrEqualTo(0.03);
        assertThat(trial.medianOverlap()).as("%s", trial).isGreaterThan(0.7);
    }

    @Test
    void aWholeScreenGivesItsDistanceAndNotTheCrossOfItsLegend() throws IOException {
        List<Measurement> found = onScreen("us_philips_calipers_palette");

        assertThat(found).hasSize(1);
        assertThat(found.getFirst().calipers()).singleElement().satisfies(caliper -> {
            assertThat(List.of(caliper.from(), caliper.to()))
                    .anyMatch(end -> new Caliper(end, new Point(460, 291)).length() < 1.5)
                    .anyMatch(end -> new Caliper(end, new Point(499, 302)).length() < 1.5);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "us_acuson_thyroid_ybrfull_rle",
                "us_aloka_dual_palette16_segmented_implicit",
                "us_esaote_elbow_ybr422_native",
                "us_ge_lymphnode_dual_doppler_rgb",
                "us_philips_breastpreset_mono2",
                "us_siemens_rgb_planar0"
            })
    void theTextAndScalesOfOtherScannersGiveNone(String name) throws IOException {
        assertThat(onScreen(name)).isEmpty();
    }

    private static List<Measurement> onScreen(String name) throws IOException {
        Picture frame = PictureFiles.read(RealData.dicom("expected/" + name + ".dcm.png"));
        return Calipers.in(frame, frame.bounds());
    }
}

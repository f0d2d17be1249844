package org.sonotriage.acceptance.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.RealData;

/** Not part of the test run. docs/performance.md has its command and its figures. */
class StudyPageBenchmark extends InChromium {
    private static final int VISITS = 9;
    private static final double LIMIT_MS = 1000;

    /** From the start of the navigation until the page is laid out, and each picture in sight has arrived. */
    private static final String TIME_TO_PICTURES = """
            async () => {
              const isInSight = (element) => element.getBoundingClientRect().top < innerHeight;
              const sheets = [...document.querySelectorAll(".sheet")].filter(isInSight);
              if (!sheets.length || !sheets.every((sheet) => sheet.querySelector("img"))) {
                throw new Error("a finding in sight has no picture");
              }
              const inSight = [...document.querySelectorAll(".sheet > .tiles img")].filter(isInSight);
              await Promise.all(inSight.map((picture) => picture.decode()));
              const arrivals = inSight.map(({ src }) => performance.getEntriesByName(src)[0].responseEnd);
              return Math.max(performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd, ...arrivals);
            }""";

    @BeforeAll
    static void startService(@TempDir Path folder) throws IOException {
        start(folder);
    }

    @AfterAll
    static void stopService() throws SQLException {
        stop();
    }

    @Override
    boolean isTimed() {
        return true;
    }

    @ParameterizedTest
    @ValueSource(ints = {30, 300})
    void aStudyShowsItsFindingsWithTheirPictures(int images) throws IOException {
        List<LabelledImage> real = LabelledImage.outsideTestSet(Manifest.read(RealData.manifest())).stream()
                .filter(image -> image.isFrom("BUS-UCLM"))
                .toList();
        var pictures = new Picture[images];
        for (int i = 0; i < images; i++) {
            pictures[i] = real.get(i).picture();
        }
        String study = "/studies/"
                + rowOnce(
                                send("PATIENT^Long", "L-" + images, pictures),
                                row -> row.get("imagesWaiting").asInt() == 0
                                        && !row.get("receiving").asBoolean())
                        .get("id");
        page.setViewportSize(1920, 1080);

        var millis = new double[VISITS];
        for (int i = 0; i < VISITS; i++) {
            page.navigate(study);
            millis[i] = ((Number) page.evaluate(TIME_TO_PICTURES)).doubleValue();
            // The rest of a long study follows by itself.
            page.waitForFunction("images => document.querySelectorAll('.tile').length >= images", images);
            page.navigate("/password");
        }
        double first = millis[0];
        Arrays.sort(millis);
        System.out.printf(
                "%d images, %d findings: first visit %.0f ms, median %.0f ms, slowest %.0f ms%n",
                images, api.json("/api" + study).get("findings").size(), first, millis[VISITS / 2], millis[VISITS - 1]);
        assertThat(millis[VISITS / 2]).isLessThan(LIMIT_MS);
    }
}

package org.sonotriage.acceptance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.LabelledImage.Label;
import org.sonotriage.imaging.Picture;
import org.sonotriage.testing.Peers;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Run;
import org.sonotriage.testing.Scans;

/** Faults that users of other DICOM software have reported, each put into five real cancers. */
class AwkwardFilesIT {
    private static final int CANCERS = 5;
    private static final int FAULTS = 19;
    private static final double LOSS = 0.1;

    @TempDir
    Path in;

    @TempDir
    Path out;

    @Test
    void eachGivesItsRightOutcome() throws IOException {
        List<Picture> cancers = new ArrayList<>();
        for (LabelledImage image : RealData.testFold()) {
            if (image.label() == Label.MALIGNANT && cancers.size() < CANCERS) {
                Path folder = in.resolve("cancer" + cancers.size());
                cancers.add(inColour(image.picture().grey()));
                Path clean = Scans.write(Scans.still(cancers.get(cancers.size() - 1)), folder.resolve("clean.dcm"));
                Run.of(Peers.python(), RealData.awkwardFiles(), clean, folder)
                        .finish()
                        .succeeded();
            }
        }

        Results results = Results.analyze(in, out);

        List<JsonNode> studies = results.json().findParents("priority");
        assertThat(studies).hasSize(CANCERS * (FAULTS + 1)).allSatisfy(study -> {
            JsonNode image = study.at("/images/0");
            Path file = Path.of(image.get("file").asText());
            String cancer = file.getName(file.getNameCount() - 2).toString();
            assertThat(image.get("status").asText()).isEqualTo("ANALYSED");
            assertThat(study.get("studyInstanceUid").isTextual()).isTrue();
            check(
                    file.getFileName().toString().replace(".dcm", ""),
                    study,
                    results.image(cancer + "/clean.dcm"),
                    cancers.get(Integer.parseInt(cancer.substring("cancer".length())))
                            .height());
        });
    }

    private static void check(String fault, JsonNode study, JsonNode clean, int rows) {
        JsonNode image = study.at("/images/0");
        assertThat(study.get("incomplete").asBoolean()).isEqualTo(fault.equals("clip_whose_last_frame_is_zeros"));
        switch (fault) {
            case "panoramic_strip" -> assertThat(image.get("lesions")).isNotEmpty();
            case "clip_with_more_frames_than_stated" -> showsTheLesionInFrames(6, image, clean);
            case "clip_whose_last_frame_is_zeros" -> showsTheLesionInFrames(5, image, clean);
            case "upside_down" -> {
                assertThat(image.get("score")).isEqualTo(clean.get("score"));
                for (String field : List.of("probabilityOfMalignancy", "areaPixels", "longAxisMm", "descriptors")) {
                    assertThat(image.findValues(field)).isEqualTo(clean.findValues(field));
                }
                assertThat(rows - depths(image).getMax())
                        .isEqualTo(depths(clean).getMin());
                assertThat(rows - depths(image).getMin())
                        .isEqualTo(depths(clean).getMax());
            }
            // Pillow rounds its YCbCr down, so that too is lossy.
            case "ybr_samples_tagged_rgb",
                    "baseline_jpeg_444_without_jfif_tagged_rgb",
                    "pixel_data_without_closing_delimiter" -> showsTheLesionInFrames(1, image, clean);
            default -> {
                assertThat(image.get("score")).isEqualTo(clean.get("score"));
                assertThat(image.get("lesions")).isNotEmpty().isEqualTo(clean.get("lesions"));
            }
        }
    }

    private static void showsTheLesionInFrames(int frames, JsonNode image, JsonNode clean) {
        assertThat(image.get("framesAnalysed").asInt()).isEqualTo(frames);
        JsonNode truth = clean.at("/lesions/0");
        assertThat(image.get("lesions")).anySatisfy(lesion -> {
            assertThat(lesion.get("probabilityOfMalignancy").asDouble())
                    .isCloseTo(truth.get("probabilityOfMalignancy").asDouble(), within(LOSS));
            assertThat(lesion.get("areaMm2").asDouble())
                    .isCloseTo(truth.get("areaMm2").asDouble(), withinPercentage(25));
        });
    }

    private static DoubleSummaryStatistics depths(JsonNode image) {
        JsonNode outline = image.at("/lesions/0/outline");
        return IntStream.range(0, outline.size())
                .mapToDouble(i -> outline.get(i).get(1).asDouble())
                .summaryStatistics();
    }

    private static Picture inColour(Picture grey) {
        var samples = new byte[3 * grey.samples().length];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = grey.samples()[i / 3];
        }
        return new Picture(grey.width(), grey.height(), 3, samples);
    }
}

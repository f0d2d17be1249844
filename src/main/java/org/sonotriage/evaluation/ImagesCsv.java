package org.sonotriage.evaluation;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.study.CsvCells;

/** {@code images.csv}: a row for each image that was measured. */
final class ImagesCsv {
    private ImagesCsv() {}

    static void write(List<Outcome> outcomes, Path file) throws IOException {
        try (var csv = CsvWriter.builder().build(file)) {
            csv.writeRecord(
                    "image",
                    "source",
                    "label",
                    "status",
                    "reason",
                    "score",
                    "marks",
                    "dice",
                    "unfamiliar",
                    "group",
                    "lesions",
                    "lesions_outlined",
                    "mask_fault");
            for (Outcome each : outcomes) {
                csv.writeRecord(Stream.<@Nullable Object>of(
                                each.truth().image(),
                                each.truth().source(),
                                each.truth().label().word(),
                                each.result().status(),
                                each.result().reason(),
                                each.result().score(),
                                each.result().marks().size(),
                                each.dice(),
                                each.result().unfamiliar(),
                                each.truth().group(),
                                each.dice() == null ? null : each.coverage().lesions(),
                                each.dice() == null ? null : each.coverage().outlined(),
                                each.maskFault())
                        .map(value -> CsvCells.asText(Objects.toString(value, "")))
                        .toList());
            }
        }
    }
}

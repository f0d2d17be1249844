package org.sonotriage.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.quarkus.qute.Engine;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.Variant;
import java.io.IOException;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.sonotriage.evaluation.metrics.Outcome;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.study.ResultsJson;

/** {@code report.html}: one file, with no script and nothing to fetch. */
final class ReportPage {
    private ReportPage() {}

    static String of(AccuracyReport report, List<Outcome> outcomes, Thresholds thresholds) throws IOException {
        return Engine.builder()
                .addDefaults()
                .addValueResolver(new ReflectionValueResolver())
                .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
                .build()
                .parse(
                        IOUtils.resourceToString(
                                "org/sonotriage/evaluation/report.html", UTF_8, ReportPage.class.getClassLoader()),
                        Variant.forContentType(Variant.TEXT_HTML))
                .data("report", report)
                .data("notice", ResultsJson.NOTICE)
                .data("leading", report.leadingTables())
                .data("figures", report.tables())
                .data("plots", Plots.of(outcomes, thresholds))
                .data("simulated", report.simulation().tables())
                .data("mistakes", WorstCases.of(outcomes, thresholds))
                .render();
    }
}

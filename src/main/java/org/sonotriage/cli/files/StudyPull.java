package org.sonotriage.cli.files;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.source.Archive;
import org.sonotriage.source.Archive.Missing;
import org.sonotriage.source.ArchivedStudy;
import org.sonotriage.source.Instance;
import org.sonotriage.source.OtherOrgans;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;

/** From one of the archive's studies to its results. An image that did not come is a failed one. */
record StudyPull(Archive archive, Analyser analyser, BreastOptions breast, Batch batch, ResultsFolder results) {
    private static final String SPARED = "not fetched, because the first and last of each series are not of a breast";

    Journal.Entry run(ArchivedStudy study, FetchedImages images) throws IOException {
        List<Instance> instances = archive.instancesOf(study);
        if (!isOfOtherOrgan(instances, images)) {
            return lacking(archive.fetch(instances, images), study, images);
        }
        List<ImageResult> outcomes = analyse(images);
        for (Instance instance : instances) {
            if (instance.isListed() && !images.holds(instance)) {
                ImageResult spared = analyser.giveUp(images.standIn(instance), breast.assumed, SPARED);
                outcomes.add(spared.instead(Status.SKIPPED, spared.kind(), SPARED));
            }
        }
        return entry(study, outcomes, "");
    }

    Journal.Entry lacking(List<Missing> missing, ArchivedStudy study, FetchedImages images) throws IOException {
        List<ImageResult> outcomes = analyse(images);
        for (Missing each : missing) {
            outcomes.add(analyser.giveUp(
                    images.standIn(each.instance()), breast.assumed, "it could not be fetched: " + each.why()));
        }
        return entry(
                study, outcomes, missing.isEmpty() ? "" : missing.getFirst().why());
    }

    private boolean isOfOtherOrgan(List<Instance> instances, FetchedImages images) throws IOException {
        var otherOrgans = new OtherOrgans(breast.words);
        List<Instance> samples = otherOrgans.samplesOf(instances);
        return !samples.isEmpty()
                && archive.fetch(samples, images).isEmpty()
                && images.files().stream().map(FetchedImages::headerOf).allMatch(otherOrgans::ruleOut);
    }

    private List<ImageResult> analyse(FetchedImages images) throws IOException {
        return new ArrayList<>(batch.map(images.files(), file -> analyser.analyseOnce(file, breast.assumed)).stream()
                .flatMap(Optional::stream)
                .toList());
    }

    private Journal.Entry entry(ArchivedStudy study, List<ImageResult> outcomes, String shortfall) throws IOException {
        List<Study> studies = Study.group(outcomes, analyser.pack().thresholds());
        if (!results.kinds().isEmpty()) {
            results.writeObjects(studies, batch);
        }
        return new Journal.Entry(
                shortfall,
                study.objects(),
                studies.stream()
                        .map(each -> ResultsJson.study(
                                each, file -> Path.of(file).getFileName().toString()))
                        .toList());
    }
}

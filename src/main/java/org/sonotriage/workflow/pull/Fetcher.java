package org.sonotriage.workflow.pull;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import org.sonotriage.config.Configuration;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.source.Archive;
import org.sonotriage.source.Instance;
import org.sonotriage.source.OtherOrgans;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.store.files.Spool;
import org.sonotriage.store.pull.Pull;
import org.sonotriage.store.pull.Pulls;
import org.sonotriage.workflow.intake.PullDoor;

/** Fetches what we lack of one study. Of another organ's, that is only a sample. */
@Singleton
record Fetcher(
        Pulls pulls,
        Progress progress,
        PullDoor door,
        StudyRepository studies,
        ImageRepository images,
        Spool spool,
        Configuration configuration,
        Clock clock) {
    /** Tells whether a study was due. */
    boolean fetchNext(Archive archive, boolean prior) throws IOException {
        Optional<Pull> next = QuarkusTransaction.requiringNew().call(() -> pulls.nextDue(prior, clock.instant()));
        if (next.isEmpty()) {
            return false;
        }
        Pull pull = next.get();
        try {
            fetch(pull, archive);
            progress.finish(pull);
            return true;
        } catch (IOException | RuntimeException e) {
            progress.fail(pull, SourceStep.explain(e));
            throw e;
        }
    }

    private void fetch(Pull pull, Archive archive) throws IOException {
        List<Instance> instances = archive.instancesOf(pull.study());
        var otherOrgans = new OtherOrgans(configuration.breastWords());
        List<Instance> samples = otherOrgans.samplesOf(instances);
        if (!samples.isEmpty() && bring(samples, pull, archive).isEmpty() && isRuledOut(pull, otherOrgans)) {
            return;
        }
        List<Archive.Missing> missing = bring(instances, pull, archive);
        if (!missing.isEmpty()) {
            throw new IOException(missing.size() + " of " + instances.size() + " images did not come: "
                    + missing.getFirst().why());
        }
    }

    private List<Archive.Missing> bring(List<Instance> wanted, Pull pull, Archive archive) throws IOException {
        List<Instance> lacking =
                wanted.stream().filter(each -> !door.holds(each)).toList();
        if (lacking.isEmpty()) {
            return List.of();
        }
        progress.start(pull);
        Optional<String> obstacle = spool.obstacle();
        if (obstacle.isPresent()) {
            throw new IOException(obstacle.get());
        }
        return archive.fetch(lacking, door);
    }

    /** Not if its order, or an administrator, says breast. */
    private boolean isRuledOut(Pull pull, OtherOrgans otherOrgans) {
        List<StoredImage> here = QuarkusTransaction.requiringNew()
                .call(() -> studies.isKnownAsBreast(pull.uid()) ? List.of() : images.underStudyUid(pull.uid()));
        try {
            for (StoredImage image : here) {
                if (!otherOrgans.ruleOut(DicomFile.headerOf(image.fileIn(spool)))) {
                    return false;
                }
            }
            return !here.isEmpty();
        } catch (IOException e) {
            // What cannot be read rules nothing out.
            return false;
        }
    }
}

package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Objects;
import java.util.Optional;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.Packs;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.store.files.Spool;
import org.sonotriage.workflow.intake.Conflicts;
import org.sonotriage.workflow.intake.RisFollower;
import org.sonotriage.workflow.outbox.Alerts;
import org.sonotriage.workflow.workers.Meters;
import org.sonotriage.workflow.workers.Worker;

/** Analyses the image whose turn it is, and brings its study's priority up to date. */
@Singleton
record AnalysisStep(
        Turns turns,
        StudyRepository studies,
        ImageRepository images,
        Spool spool,
        ImageAnalysis analysis,
        Assembler assembler,
        Packs packs,
        Alerts alerts,
        RisFollower ris,
        Conflicts conflicts,
        Clock clock)
        implements Worker.Step {
    @Override
    public boolean run() {
        Optional<StoredImage> next = turns.take();
        try {
            // This waits for the lock: another analyst may hold it for a moment, having just passed the row over.
            next.ifPresent(image -> QuarkusTransaction.requiringNew()
                    .run(() -> images.lockIfWaiting(image.id()).ifPresent(this::analyse)));
        } finally {
            next.ifPresent(turns::finish);
        }
        return next.isPresent();
    }

    private void analyse(StoredImage image) {
        long start = System.nanoTime();
        ImageResult result = analysis.resultOf(image, studies.glanceAt(image.studyId()));
        Meters.stage("analysis", start);
        StoredStudy study = studies.lock(image.studyId()).orElseThrow();
        ris.catchUp(study);
        if ((Spool.DAMAGED.equals(result.reason()) && image.isIntactIn(spool))
                || ris.lackedTheOrder(study, image, result)) {
            // A resend has mended it meanwhile, or its order has come.
            image.queue(clock.instant());
            return;
        }
        if (result.status() == Status.FAILED) {
            Meters.failure("analysis");
        } else if (result.score() != null && !image.hasResult()) {
            Meters.score(image.scanner(), result.score());
        }
        if (image.keep(result, packs.current().digest())) {
            study.sent().outdateReport();
        }
        if (result.kind() == Eligibility.Kind.BREAST
                && !study.isApplicable()
                && study.ris().order().breast()) {
            // Its order came while it waited.
            study.awaitAnalysis(clock.instant());
            if (!study.isDiscarded()) {
                conflicts.checkWhole(study);
            }
        }
        if (!images.anyWaiting(study)) {
            alerts.announceRise(study, assembler.refresh(study).study());
        } else if (result.score() != null
                && result.score() > Objects.requireNonNullElse(study.rating().score(), -1.0)) {
            assembler.refresh(study);
        }
    }
}

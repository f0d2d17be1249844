package org.sonotriage.workflow;

import jakarta.inject.Singleton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jboss.logging.Logger;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.config.Configuration;
import org.sonotriage.scan.Eligibility.Kind;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.files.Spool;

/** What becomes of one stored image: the analyser's result, or the reason why it does not get that far. */
@Singleton
final class ImageAnalysis {
    private static final Logger LOG = Logger.getLogger(ImageAnalysis.class);
    private static final int ATTEMPTS_IN_COMPANY = 2;
    private static final int MOST_ATTEMPTS = 5;

    /** For each sample, so that a prior's longest clip still ends before its transaction does. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(3);

    /** Shared by this process's analysts, so that a suspect can be run alone. */
    private final ReadWriteLock company = new ReentrantReadWriteLock(true);

    private final AtomicInteger currentUnderWay = new AtomicInteger();
    private final Analyser analyser;
    private final Spool spool;
    private final boolean skipPriors;

    ImageAnalysis(Analyser analyser, Spool spool, Configuration configuration) {
        this.analyser = analyser;
        this.spool = spool;
        this.skipPriors = configuration.settings().skipPriors();
    }

    ImageResult resultOf(StoredImage image, StoredStudy study) {
        Path file = image.fileIn(spool);
        boolean breast = image.declaredBreast() || study.isKnownAsBreast();
        if (image.purged() && image.hasResult()) {
            ImageResult earlier = image.resultIn(spool).orElseThrow();
            return earlier.status() == Status.SKIPPED
                    ? earlier
                    : earlier.instead(
                            Status.FAILED,
                            earlier.kind(),
                            "it was purged before it could be analysed again: send it again");
        }
        if (image.prior() && skipPriors) {
            String reason = "it is a prior, and sonotriage.skip-priors is set";
            return analyser.giveUp(file, false, reason).instead(Status.SKIPPED, Kind.ULTRASOUND, reason);
        }
        if (!image.isIntactIn(spool)) {
            // Its header may be damaged too, so the study's word that it shows a breast goes first.
            ImageResult header = analyser.giveUp(file, breast, Spool.DAMAGED);
            return header.instead(Status.FAILED, study.isApplicable() ? Kind.BREAST : header.kind(), Spool.DAMAGED);
        }
        if (image.attempts() > MOST_ATTEMPTS) {
            LOG.errorf("An image of study %s is set aside: it cut the analysis short", study.uid());
            return analyser.giveUp(file, breast, "the analysis was cut short " + MOST_ATTEMPTS + " times");
        }
        // An image that kills the process takes its neighbours along. Alone, only the culprit runs out of attempts.
        Lock turn = image.attempts() > ATTEMPTS_IN_COMPANY ? company.writeLock() : company.readLock();
        turn.lock();
        try {
            return image.prior()
                    ? analyser.analyse(file, breast, this::giveWay).orElseThrow()
                    : analyseCurrent(file, breast);
        } finally {
            turn.unlock();
        }
    }

    private ImageResult analyseCurrent(Path file, boolean breast) {
        currentUnderWay.incrementAndGet();
        try {
            return analyser.analyse(file, breast).orElseThrow();
        } finally {
            currentUnderWay.decrementAndGet();
        }
    }

    private void giveWay() {
        long until = System.nanoTime() + LONGEST_PAUSE.toNanos();
        while (currentUnderWay.get() > 0 && System.nanoTime() - until < 0) {
            LockSupport.parkNanos(LONGEST_PAUSE.toNanos() / 50);
        }
    }
}

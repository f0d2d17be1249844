package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.sonotriage.inference.Device;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.ImageRepository.Queue;
import org.sonotriage.store.StoredImage;
import org.sonotriage.workflow.workers.BackOff;

/**
 * Shares this process's analysts among the studies that wait: the next goes to a study that has the fewest. Among
 * those it is by turns the oldest, so that none starves, and the shortest, so that none waits out a backlog.
 */
@Singleton
final class Turns {
    /** Beyond one for each core, and only for studies that have none: the others may be deep in long clips. */
    static final int SPARE_ANALYSTS = 4;

    private static final int MOST_ANALYSTS = 16;

    private final ImageRepository images;
    private final Clock clock;
    private final int analysts;
    private final List<StoredImage> inHand = new ArrayList<>();
    private boolean shortestFirst = true;

    Turns(ImageRepository images, Device device, Clock clock) {
        this.images = images;
        this.clock = clock;
        this.analysts = Math.min(MOST_ANALYSTS, device.lanes());
    }

    /** Without the spare ones. */
    int analysts() {
        return analysts;
    }

    /** The attempt is committed before the work starts, so that an image which kills the process cannot do so for ever. */
    synchronized Optional<StoredImage> take() {
        Optional<StoredImage> next = QuarkusTransaction.requiringNew().call(this::countAttemptAtNext);
        next.ifPresent(image -> {
            inHand.add(image);
            shortestFirst = !shortestFirst;
        });
        return next;
    }

    synchronized void finish(StoredImage taken) {
        inHand.remove(taken);
    }

    private Optional<StoredImage> countAttemptAtNext() {
        Optional<StoredImage> next = images.queues(clock.instant(), shortestFirst).stream()
                .filter(this::mayHaveAnother)
                .sorted(Comparator.comparing(Queue::prior).thenComparingLong(this::analystsOf))
                .map(queue -> images.takeDue(queue, clock.instant()))
                .flatMap(Optional::stream)
                .findFirst();
        next.ifPresent(image -> image.countAttempt(clock.instant(), BackOff::after));
        return next;
    }

    private boolean mayHaveAnother(Queue queue) {
        long current = inHand.stream().filter(image -> !image.prior()).count();
        return queue.prior() ? current == 0 && inHand.size() < analysts : current < analysts || analystsOf(queue) == 0;
    }

    private long analystsOf(Queue queue) {
        return inHand.stream()
                .filter(image -> image.studyId() == queue.studyId())
                .count();
    }
}

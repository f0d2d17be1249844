package org.sonotriage.operations;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Clock;
import org.sonotriage.Mistake;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.store.Delivery;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.workflow.outbox.Courier;
import org.sonotriage.workflow.outbox.Couriers;

/** What an administrator can do about deliveries. Each action commits with its audit entry. */
@Singleton
public record DeliveryActions(
        Outbox outbox, StudyRepository studies, ImageRepository images, Couriers couriers, Audit audit, Clock clock) {
    /** How a destination answered. */
    public record Test(boolean reachable, String message) {}

    /** Tries a delivery now, even one that was given up. */
    public void retry(long id) {
        QuarkusTransaction.joiningExisting().run(() -> {
            Delivery delivery = outbox.lock(id);
            boolean givenUp = !delivery.isWaiting();
            StoredStudy study =
                    givenUp ? studies.lock(delivery.studyId()).orElseThrow() : studies.get(delivery.studyId());
            delivery.retry(clock.instant());
            Mistake.unless(!delivery.isCancelledBy(study), "Its study is discarded. Bring that back first.");
            Mistake.unless(
                    !givenUp || images.inOrderOfArrival(study).stream().noneMatch(StoredImage::purged),
                    "Its content has been purged.");
            Mistake.unless(
                    !givenUp || delivery.kind() != Delivery.Kind.WITHDRAWAL || !outbox.isOvertaken(delivery),
                    "A later alert has taken its place.");
            resume(delivery.destination());
            record(Event.RETRIED_DELIVERY, delivery);
        });
    }

    public void giveUp(long id) {
        QuarkusTransaction.joiningExisting().run(() -> {
            Delivery delivery = outbox.lock(id);
            delivery.giveUp();
            record(Event.GAVE_UP_DELIVERY, delivery);
        });
    }

    public void retryAll(String destination) {
        resume(destination);
        QuarkusTransaction.joiningExisting().run(() -> {
            outbox.retryAll(destination, clock.instant());
            audit.record(Event.RETRIED_DELIVERY, destination, "all that waits");
        });
    }

    /** For a destination that is gone for good. */
    public void giveUpAll(String destination) {
        QuarkusTransaction.joiningExisting().run(() -> {
            Mistake.unless(outbox.giveUpAll(destination) > 0, "Nothing waits for a destination of this name.");
            audit.record(Event.GAVE_UP_DELIVERY, destination, "all that waits");
        });
    }

    public Test test(String destination) {
        Courier courier = couriers.to(destination)
                .orElseThrow(() -> new Mistake.NotFound("No destination of that name is configured."));
        audit.record(Event.TESTED_DESTINATION, destination, "");
        try {
            courier.route().destination().test();
            return new Test(true, "The test succeeded.");
        } catch (IOException e) {
            return new Test(false, "The test failed: " + e.getMessage());
        }
    }

    private void resume(String destination) {
        couriers.to(destination)
                .orElseThrow(() -> new Mistake("No destination of this name is configured now."))
                .resume();
    }

    private void record(Event event, Delivery delivery) {
        audit.record(event, studies.get(delivery.studyId()).uid(), delivery.kind() + " to " + delivery.destination());
    }
}

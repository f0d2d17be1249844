package org.sonotriage.workflow;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Metrics;
import io.micrometer.core.instrument.Tags;
import io.quarkus.narayana.jta.QuarkusTransaction;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.sonotriage.dicom.net.Occupancy;

/** The Prometheus metrics. No label ever holds a patient's data. */
final class Meters {
    private static final MeterRegistry REGISTRY = Metrics.globalRegistry;
    private static final double[] SCORE_BUCKETS = {0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9};

    /** Scanners name themselves, and must not fill the memory. */
    private static final int MOST_SCANNERS = 200;

    private static final Set<String> SCANNERS = ConcurrentHashMap.newKeySet();

    private Meters() {}

    static void stage(String stage, long startNanos) {
        REGISTRY.timer("sonotriage.stage", "stage", stage).record(Duration.ofNanos(System.nanoTime() - startNanos));
    }

    static void failure(String stage) {
        failures(stage).increment();
    }

    static void score(String scanner, double score) {
        if (SCANNERS.size() < MOST_SCANNERS) {
            SCANNERS.add(scanner);
        }
        DistributionSummary.builder("sonotriage.image.score")
                .tag("scanner", SCANNERS.contains(scanner) ? scanner : "other")
                .serviceLevelObjectives(SCORE_BUCKETS)
                .register(REGISTRY)
                .record(score);
    }

    /** The queues are read from the database at each scrape, so every replica gives the same figures. */
    static void watch(List<Route> routes, Spool spool, Clock clock) {
        Stream.of("admission", "intake", "analysis", "closing", "delivery", "worker")
                .forEach(Meters::failures);
        queue("analysis", "", clock, "select received_at from image where due_at is not null");
        queue("closing", "", clock, "select received_at from study where close_at is not null and hold_id is null");
        queue("held", "", clock, "select opened_at from hold where settled_at is null");
        for (Route route : routes) {
            queue(
                    "delivery",
                    route.name(),
                    clock,
                    "select queued_at from outbox where due_at is not null and destination = ?1",
                    route.name());
        }
        Gauge.builder(
                        "sonotriage.spool.free.bytes",
                        () -> spool.folder().toFile().getUsableSpace())
                .register(REGISTRY);
    }

    static void watch(Supplier<Occupancy> places) {
        Gauge.builder("sonotriage.association.places", () -> places.get().limit())
                .register(REGISTRY);
        associations("busy", () -> places.get().busy());
        associations("idle", () -> places.get().idle());
        associations("negotiating", () -> places.get().negotiating());
    }

    private static void associations(String state, Supplier<Number> count) {
        Gauge.builder("sonotriage.associations", count).tag("state", state).register(REGISTRY);
    }

    private static Counter failures(String stage) {
        return REGISTRY.counter("sonotriage.failures", "stage", stage);
    }

    private static void queue(String name, String destination, Clock clock, String times, Object... parameters) {
        Tags tags = Tags.of("queue", name, "destination", destination);
        String queue = " from (" + times + ") as queue (since)";
        Gauge.builder("sonotriage.queue.depth", () -> ask("select count(*)::float8" + queue, parameters))
                .tags(tags)
                .register(REGISTRY);
        Gauge.builder("sonotriage.queue.age.seconds", () -> {
                    double oldest = ask(
                            "select coalesce(extract(epoch from min(since))::float8, 'infinity')" + queue, parameters);
                    return Math.max(0, clock.instant().getEpochSecond() - oldest);
                })
                .tags(tags)
                .register(REGISTRY);
    }

    private static double ask(String select, Object... parameters) {
        return QuarkusTransaction.requiringNew()
                .call(() -> Queries.first(Double.class, select, parameters).orElseThrow());
    }
}

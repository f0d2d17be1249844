package org.sonotriage.operations;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Route;
import org.sonotriage.config.Routes;
import org.sonotriage.inference.Device;
import org.sonotriage.operations.Overview.Counts;
import org.sonotriage.operations.Overview.Destination;
import org.sonotriage.operations.Overview.Discarded;
import org.sonotriage.operations.Overview.Failure;
import org.sonotriage.operations.Overview.Hold;
import org.sonotriage.sql.Page;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.Backlog;
import org.sonotriage.store.Delivery;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.store.summary.Contacts;
import org.sonotriage.store.summary.DeliverySummary;
import org.sonotriage.store.summary.Removal;
import org.sonotriage.store.summary.StudySummaries;

/** Gathers the overview. */
@Singleton
public record Operations(
        StudyRepository studies,
        ImageRepository images,
        Outbox outbox,
        Contacts contacts,
        StudySummaries summaries,
        Assembler assembler,
        Routes routes,
        Device device,
        Configuration configuration,
        Audit audit) {
    private static final int STUDIES_SHOWN = 20;

    public Overview overview() {
        audit.recordOnce(Event.SAW_OPERATIONS, "");
        return QuarkusTransaction.joiningExisting().call(this::gather);
    }

    private Overview gather() {
        List<Destination> destinations = destinations();
        return new Overview(
                assembler.packs().current().title(),
                device.description(),
                configuration.settings().shadow(),
                counts(destinations),
                holds(),
                destinations,
                summariesOf(outbox.waiting(Page.SIZE)),
                summariesOf(outbox.dropped(Page.SIZE)),
                studies.withFailedImages(STUDIES_SHOWN).stream()
                        .map(this::failedImages)
                        .toList(),
                studies.withReportError(STUDIES_SHOWN).stream()
                        .map(study -> new Failure(
                                summaries.of(study),
                                study.reportError().stream().toList()))
                        .toList(),
                summaries.of(studies.notApplicable(summaries.expiry(), STUDIES_SHOWN)),
                summaries.of(studies.discardedWithLateImages(STUDIES_SHOWN)),
                studies.withRemovals(STUDIES_SHOWN).stream()
                        .map(study -> new Discarded(summaries.of(study), Removal.allOf(study, outbox)))
                        .toList(),
                contacts.refusedFirst());
    }

    private Counts counts(List<Destination> destinations) {
        Backlog toAnalyse = images.waiting();
        return new Counts(
                toAnalyse.count(),
                toAnalyse.oldest(),
                studies.receiving().count(),
                studies.countHeld(),
                studies.countWithFailedImages(),
                destinations.stream().mapToLong(Destination::waiting).sum());
    }

    private List<Hold> holds() {
        return studies.held().stream()
                .collect(
                        Collectors.groupingBy(study -> study.holdId().orElseThrow(), TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .limit(STUDIES_SHOWN)
                .map(hold -> new Hold(hold.getKey(), summaries.of(hold.getValue())))
                .toList();
    }

    private List<Destination> destinations() {
        Map<String, String> addresses = routes.all().stream()
                .collect(Collectors.toMap(
                        Route::name, route -> route.destination().toString()));
        return Stream.concat(addresses.keySet().stream(), outbox.destinationsWithWaiting().stream())
                .distinct()
                .sorted()
                .map(name -> {
                    Backlog queue = outbox.waitingFor(name);
                    return new Destination(
                            name,
                            addresses.get(name),
                            queue.count(),
                            queue.oldest(),
                            outbox.lastErrorAt(name).orElse(null));
                })
                .toList();
    }

    private List<DeliverySummary> summariesOf(List<Delivery> deliveries) {
        return deliveries.stream()
                .map(delivery -> DeliverySummary.of(delivery, studies.get(delivery.studyId())))
                .toList();
    }

    private Failure failedImages(StoredStudy study) {
        return new Failure(
                summaries.of(study),
                assembler.assemble(study).study().images().stream()
                        .filter(image -> image.status() == ImageResult.Status.FAILED)
                        .map(image -> String.valueOf(image.reason()))
                        .distinct()
                        .toList());
    }
}

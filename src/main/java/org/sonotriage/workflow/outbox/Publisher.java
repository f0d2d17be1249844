package org.sonotriage.workflow.outbox;

import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.sonotriage.config.Route;
import org.sonotriage.config.Routes;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.report.dicom.Revision;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.Delivery;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.study.Study;
import org.sonotriage.workflow.workers.Meters;

/** Writes a revision of a study's DICOM results into the outbox, each kind for the routes that want it. */
@Singleton
public record Publisher(
        Outbox outbox, StudyRepository studies, Assembler assembler, Routes routes, PackManifest pack, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Publisher.class);

    public void publish(StoredStudy stored, Study study) {
        List<Revision.Predecessor> predecessors = outbox.lastReportsOf(stored).stream()
                .map(report -> new Revision.Predecessor(report.seriesUid(), report.sopUid()))
                .distinct()
                .toList();
        List<String> earlierSegs = stored.sent().segs();
        List<String> segs = new ArrayList<>();
        stored.sent().startRevision();
        build(stored, study, predecessors, routes.all(), (kind, file) -> {
            String seg = kind == ResultKind.SEG ? Revision.fingerprintOfSeg(file) : null;
            Stream.ofNullable(seg).forEach(segs::add);
            wanting(kind, routes.all())
                    // An unchanged SEG of the last revision stays in force, whether it is delivered or still waits.
                    .filter(route -> seg == null
                            || !earlierSegs.contains(seg)
                            || !outbox.isSegOnItsWay(stored, route.name(), seg))
                    .forEach(route -> post(stored, route, kind, file, seg));
        });
        stored.sent().noteSegs(segs);
    }

    /** For a destination that will not take the SEG: the same outlines, drawn into the images. */
    void substituteCaptures(long studyId, Route route) {
        StoredStudy stored = studies.lock(studyId).orElseThrow();
        if (!outbox.hasInLastRevision(stored, route.name(), Delivery.Kind.IMAGE_CAPTURES)) {
            var standIn = new Route(route.name(), route.destination(), Set.of(ResultKind.IMAGE_CAPTURES), false, null);
            build(
                    stored,
                    assembler.assemble(stored).study(),
                    List.of(),
                    List.of(standIn),
                    (kind, file) -> post(stored, route, kind, file, null));
        }
    }

    private void build(
            StoredStudy stored,
            Study study,
            List<Revision.Predecessor> predecessors,
            List<Route> to,
            Revision.Recipient recipient) {
        Set<ResultKind> kinds =
                to.stream().flatMap(route -> route.kinds().stream()).collect(Collectors.toSet());
        var revision = new Revision(
                study,
                stored.attributes(),
                pack,
                ZonedDateTime.now(clock),
                stored.sent().revision(),
                predecessors);
        try {
            revision.build(kinds, recipient, (kind, why) -> {
                LOG.error(why);
                Meters.failure("closing");
                wanting(kind, to)
                        .forEach(route ->
                                outbox.post(delivery(stored, route, kind).withheld(why)));
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void post(
            StoredStudy study, Route route, ResultKind kind, DicomFile file, @Nullable String segFingerprint) {
        outbox.post(delivery(study, route, kind).holding(file.toBytes()).naming(file.dataSet(), segFingerprint));
    }

    private Delivery delivery(StoredStudy study, Route route, ResultKind kind) {
        return new Delivery(study, route.name(), Delivery.Kind.of(kind), clock.instant());
    }

    private static Stream<Route> wanting(ResultKind kind, List<Route> routes) {
        return routes.stream().filter(route -> route.kinds().contains(kind));
    }
}

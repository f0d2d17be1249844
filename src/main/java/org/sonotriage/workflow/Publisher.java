package org.sonotriage.workflow;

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
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.report.Edition;
import org.sonotriage.report.ResultKind;
import org.sonotriage.study.Priority;
import org.sonotriage.study.Study;

/** Writes a revision of a study's DICOM results into the outbox, each kind for the routes that want it. */
record Publisher(List<Route> routes, Assembler assembler, Clock clock) {
    private static final Logger LOG = Logger.getLogger(Publisher.class);

    void publish(StudyRow row, Study study) {
        if (study.priority() == Priority.NOT_APPLICABLE) {
            return;
        }
        List<Edition.Predecessor> predecessors = predecessorsOf(row);
        List<String> earlierSegs = List.of(row.reportedSegs);
        row.revision++;
        List<String> segs = new ArrayList<>();
        build(row, study, predecessors, routes, (kind, file) -> {
            String fingerprint = kind == ResultKind.SEG ? Edition.fingerprintOfSeg(file) : null;
            if (fingerprint != null) {
                segs.add(fingerprint);
            }
            wanting(kind, routes)
                    .map(route -> parcel(row, route, kind, fingerprint))
                    .filter(parcel -> !isAlreadyOnItsWay(parcel, earlierSegs))
                    .forEach(parcel -> post(parcel, file));
        });
        row.reportedSegs = segs.toArray(String[]::new);
    }

    /** For a destination that will not take the SEG: the same outlines, drawn into the images. */
    void substituteCaptures(long studyId, Route route) {
        StudyRow row = StudyRow.lock(studyId).orElseThrow();
        var kind = ResultKind.IMAGE_CAPTURES;
        if (!Queries.exists(
                "select from outbox where study_id = ?1 and revision = ?2 and destination = ?3 and kind = ?4",
                row.id,
                row.revision,
                route.name(),
                kind.name())) {
            var standIn = new Route(route.name(), route.destination(), Set.of(kind), false, null);
            build(
                    row,
                    assembler.assemble(row),
                    List.of(),
                    List.of(standIn),
                    (captures, file) -> post(parcel(row, route, captures, null), file));
        }
    }

    private void build(
            StudyRow row,
            Study study,
            List<Edition.Predecessor> predecessors,
            List<Route> to,
            Edition.Recipient recipient) {
        Set<ResultKind> kinds =
                to.stream().flatMap(route -> route.kinds().stream()).collect(Collectors.toSet());
        var edition = new Edition(
                study, row.attributes(), assembler.pack(), ZonedDateTime.now(clock), row.revision, predecessors);
        try {
            edition.build(kinds, recipient, (kind, why) -> {
                LOG.error(why);
                Meters.failure("closing");
                wanting(kind, to)
                        .forEach(route -> OutboxRow.of(row, route.name(), kind.name(), clock.instant())
                                .withheld(why)
                                .persist());
            });
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private OutboxRow parcel(StudyRow row, Route route, ResultKind kind, @Nullable String fingerprint) {
        OutboxRow parcel = OutboxRow.of(row, route.name(), kind.name(), clock.instant());
        parcel.fingerprint = fingerprint;
        return parcel;
    }

    /** Hibernate would otherwise keep every object's bytes, twice, until the study is closed. */
    private static void post(OutboxRow parcel, DicomFile file) {
        parcel.holding(file.toBytes()).naming(file).persistAndFlush();
        OutboxRow.getEntityManager().detach(parcel);
    }

    /** An unchanged SEG of the last revision stays in force, whether it is delivered or still waits. */
    private static boolean isAlreadyOnItsWay(OutboxRow parcel, List<String> earlierSegs) {
        return parcel.fingerprint != null
                && earlierSegs.contains(parcel.fingerprint)
                && Queries.exists("""
                        select from outbox where study_id = ?1 and destination = ?2 and fingerprint = ?3
                        and (outcome is null or outcome = 'DELIVERED')""", parcel.studyId, parcel.destination, parcel.fingerprint);
    }

    /** The last report and, where an outage kept that one back, the last that the destination has. */
    private static List<Edition.Predecessor> predecessorsOf(StudyRow row) {
        return Queries.list(Object[].class, """
                select series_uid, sop_uid from outbox
                where study_id = ?1 and kind = 'SR' and (revision = ?2 or id in (
                    select max(id) from outbox where study_id = ?1 and kind = 'SR' and outcome = 'DELIVERED'
                    group by destination))
                order by id""", row.id, row.revision).stream()
                .map(report -> new Edition.Predecessor((String) report[0], (String) report[1]))
                .distinct()
                .toList();
    }

    private static Stream<Route> wanting(ResultKind kind, List<Route> routes) {
        return routes.stream().filter(route -> route.kinds().contains(kind));
    }
}

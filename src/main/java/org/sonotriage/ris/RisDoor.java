package org.sonotriage.ris;

import ca.uhn.hl7v2.ErrorCode;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Metrics;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jboss.logging.Logger;
import org.sonotriage.config.Configuration;
import org.sonotriage.config.Settings;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.ris.hl7.Acknowledgement;
import org.sonotriage.ris.hl7.Inbound;
import org.sonotriage.ris.hl7.Refusal;
import org.sonotriage.store.ris.Fact;
import org.sonotriage.store.ris.Facts;
import org.sonotriage.workflow.workers.Worker;

/** Takes a message in: its facts are committed, its studies follow, and only then is the sender answered. */
@Singleton
final class RisDoor {
    private static final Logger LOG = Logger.getLogger(RisDoor.class);

    /** The rest of the database's connections and of the memory is for images. */
    private final Semaphore atOnce = new Semaphore(4, true);

    private final Facts facts;
    private final Consequences consequences;
    private final Settings settings;
    private final Clock clock;

    /** The metrics show these names. */
    private enum Outcome {
        STORED,
        REPEATED,
        IGNORED,
        REFUSED,
        FAILED;

        Counter counter() {
            return Metrics.counter("sonotriage.hl7.messages", "outcome", name().toLowerCase(Locale.ROOT));
        }
    }

    RisDoor(Facts facts, Consequences consequences, Configuration configuration, Clock clock) {
        this.facts = facts;
        this.consequences = consequences;
        this.settings = configuration.settings();
        this.clock = clock;
        Stream.of(Outcome.values()).forEach(Outcome::counter);
    }

    byte[] answer(byte[] message, String caller) {
        atOnce.acquireUninterruptibly();
        try {
            take(message, caller).counter().increment();
            return Acknowledgement.of(message, Optional.empty(), ZonedDateTime.now(clock));
        } catch (Refusal refusal) {
            return refuse(message, refusal);
        } catch (RuntimeException e) {
            Outcome.FAILED.counter().increment();
            LOG.errorf("An HL7 message could not be stored: %s", Worker.rootCause(e));
            var failure = new Refusal(ErrorCode.APPLICATION_INTERNAL_ERROR, "it could not be stored: send it again");
            return Acknowledgement.of(message, Optional.of(failure), ZonedDateTime.now(clock));
        } finally {
            atOnce.release();
        }
    }

    byte[] refuse(byte[] message, Refusal refusal) {
        Outcome.REFUSED.counter().increment();
        LOG.warnf("Refused an HL7 message: %s", refusal.getMessage());
        return Acknowledgement.of(message, Optional.of(refusal), ZonedDateTime.now(clock));
    }

    private Outcome take(byte[] message, String caller) {
        List<Fact> stated = factsIn(Inbound.read(message, settings.hl7Charset()));
        if (stated.isEmpty()) {
            return Outcome.IGNORED;
        }
        record Noted(boolean isNew, Map<Long, DataSet> patients) {}
        Noted noted = QuarkusTransaction.requiringNew()
                .call(() -> new Noted(
                        facts.note(DigestUtils.sha256Hex(message), stated), consequences.patientsBefore(stated)));
        // For a repeat too: the first may have been cut short here.
        consequences.of(stated, noted.patients, caller);
        return noted.isNew ? Outcome.STORED : Outcome.REPEATED;
    }

    private List<Fact> factsIn(Inbound message) {
        Instant time = message.header().time(7).orElseGet(clock::instant);
        var orders = new OrderMessage(message, time, settings.hl7AccessionField());
        var patients = new PatientMessage(message, time);
        return switch (message.header().get(9)) {
            case "ORM", "OMI", "OMG" -> orders.order();
            case "ORU" -> orders.report();
            case "ADT" ->
                switch (eventOf(message)) {
                    case "A08", "A31" -> patients.update();
                    case "A18", "A34", "A36", "A40", "A47" -> patients.merge();
                    default -> List.of();
                };
            default -> List.of();
        };
    }

    /** Version 2.3 may have it only in EVN. */
    private static String eventOf(Inbound message) {
        String event = message.header().get(9, 2);
        return event.isEmpty() ? message.codes("EVN", 1).findFirst().orElse("") : event;
    }
}

package org.sonotriage.workflow;

import io.quarkus.narayana.jta.QuarkusTransaction;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;

/** Notes each sender's last call. The notes are written later, so that no sender waits for them. */
final class Contacts implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(Contacts.class);

    /** Strangers choose their own names, and must not fill the memory or the table. */
    private static final int MOST_KEPT = 500;

    private record Call(Instant at, String refusal, String remedy) {}

    private final Map<String, Call> unwritten = new ConcurrentHashMap<>();
    private final Clock clock;

    Contacts(Clock clock) {
        this.clock = clock;
    }

    void admitted(String caller) {
        note(caller, "", "");
    }

    void refused(String caller, String why, String remedy) {
        LOG.warnf("Rejected %s: %s. To admit it: %s", oneLine(caller), oneLine(why), oneLine(remedy));
        Meters.failure("admission");
        note(caller, oneLine(why), oneLine(remedy));
    }

    @Override
    public boolean run() {
        Map<String, Call> calls = new TreeMap<>(unwritten);
        if (!calls.isEmpty()) {
            QuarkusTransaction.requiringNew().run(() -> write(calls));
            calls.forEach(unwritten::remove);
        }
        return false;
    }

    private void note(String caller, String refusal, String remedy) {
        if (refusal.isEmpty() || unwritten.size() < MOST_KEPT) {
            unwritten.put(Queries.storable(caller), new Call(clock.instant(), refusal, remedy));
        }
    }

    private static void write(Map<String, Call> calls) {
        calls.forEach((caller, call) -> Queries.update("""
                insert into contact values (?1, ?2, nullif(?3, ''), nullif(?4, '')) on conflict (caller)
                do update set last_at = excluded.last_at, refusal = excluded.refusal, remedy = excluded.remedy""", caller, call.at, call.refusal, call.remedy));
        Queries.update("""
                delete from contact where caller in
                (select caller from contact where refusal is not null order by last_at desc offset ?1)""", MOST_KEPT);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}

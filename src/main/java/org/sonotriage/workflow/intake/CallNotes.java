package org.sonotriage.workflow.intake;

import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.time.Clock;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.logging.Logger;
import org.sonotriage.store.Text;
import org.sonotriage.store.summary.Contacts;
import org.sonotriage.store.summary.Contacts.Contact;
import org.sonotriage.workflow.workers.Meters;
import org.sonotriage.workflow.workers.Worker;

/** Notes each sender's last call. The notes are written later, so that no sender waits for them. */
@Singleton
public final class CallNotes implements Worker.Step {
    private static final Logger LOG = Logger.getLogger(CallNotes.class);

    private final Map<String, Contact> unwritten = new ConcurrentHashMap<>();
    private final Contacts contacts;
    private final Clock clock;

    CallNotes(Contacts contacts, Clock clock) {
        this.contacts = contacts;
        this.clock = clock;
    }

    void admitted(String caller) {
        note(new Contact(Text.storable(caller), clock.instant(), null, null));
    }

    void refused(String caller, String why, String remedy) {
        LOG.warnf("Rejected %s: %s. To admit it: %s", oneLine(caller), oneLine(why), oneLine(remedy));
        Meters.failure("admission");
        if (unwritten.size() < Contacts.MOST_REFUSED) {
            note(new Contact(Text.storable(caller), clock.instant(), oneLine(why), oneLine(remedy)));
        }
    }

    @Override
    public boolean run() {
        Map<String, Contact> calls = new TreeMap<>(unwritten);
        if (!calls.isEmpty()) {
            QuarkusTransaction.requiringNew().run(() -> contacts.note(calls.values()));
            calls.forEach(unwritten::remove);
        }
        return false;
    }

    private void note(Contact call) {
        unwritten.put(call.caller(), call);
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cc}", " ");
    }
}

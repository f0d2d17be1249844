package org.sonotriage.store.summary;

import java.util.List;
import org.sonotriage.store.Delivery;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredStudy;

/** An object that went out under a discarded study, and that only a person can take out of the PACS. */
public record Removal(String destination, Delivery.Kind kind, String seriesUid, String sopInstanceUid) {
    public static List<Removal> allOf(StoredStudy study, Outbox outbox) {
        return outbox.toRemove(study).stream()
                .map(sent -> new Removal(sent.destination(), sent.kind(), sent.seriesUid(), sent.sopUid()))
                .toList();
    }
}

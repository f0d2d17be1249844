package org.sonotriage.operations;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.sonotriage.store.summary.Contacts;
import org.sonotriage.store.summary.DeliverySummary;
import org.sonotriage.store.summary.Removal;
import org.sonotriage.store.summary.StudySummary;

/**
 * What is waiting, held or failed, and why. The lists of studies and deliveries are cut short; the counts are whole.
 *
 * @param dropped deliveries that will not be made
 * @param lateImages discarded studies for which images have arrived since
 */
public record Overview(
        String pack,
        String device,
        boolean shadow,
        Counts counts,
        List<Hold> holds,
        List<Destination> destinations,
        List<DeliverySummary> waiting,
        List<DeliverySummary> dropped,
        List<Failure> failures,
        List<Failure> unreported,
        List<StudySummary> notApplicable,
        List<StudySummary> lateImages,
        List<Discarded> toRemove,
        List<Contacts.Contact> senders) {
    /** How much there is to do. */
    public record Counts(
            long imagesWaiting,
            @Nullable Instant oldestImage,
            long studiesReceiving,
            long studiesHeld,
            long studiesFailed,
            long deliveriesWaiting) {}

    /** Studies that name different patients for the same images or Study Instance UID. */
    public record Hold(long id, List<StudySummary> studies) {}

    /** A destination and its queue. The address is null if it is no longer configured. */
    public record Destination(
            String name,
            @Nullable String address,
            long waiting,
            @Nullable Instant oldest,
            @Nullable String lastError) {}

    /** A study with images that could not be analysed, or results that could not be made. */
    public record Failure(StudySummary study, List<String> reasons) {}

    /** A discarded study of which something had been delivered. */
    public record Discarded(StudySummary study, List<Removal> removals) {}
}

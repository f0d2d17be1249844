package org.sonotriage.workflow.intake;

import jakarta.inject.Singleton;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.report.StudyAttributes;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.intake.FollowerTable;

/**
 * Most images say of their study just what the one before them said. If nothing has changed the study since, the
 * {@link ArrivalRecorder} would only move its times on, so they take a shorter way.
 */
@Singleton
final class Followers {
    private static final int MOST_STUDIES = 256;

    private record Lead(FollowerTable.Seen study, Duration quietPeriod) {}

    private final FollowerTable table;
    private final Map<ByteBuffer, Lead> leads = new ConcurrentHashMap<>();

    Followers(FollowerTable table) {
        this.table = table;
    }

    /** Should its transaction fail, the study has another version than the one noted here. */
    void expectAfter(Arrival arrival, StoredStudy study, Duration quietPeriod) {
        if (leads.size() >= MOST_STUDIES) {
            leads.clear();
        }
        leads.put(wordOnItsStudy(arrival), new Lead(table.see(study), quietPeriod));
    }

    /** If not, nothing has changed. */
    boolean record(Arrival arrival, StoredImage image, Instant now) {
        if (!arrival.whole() || !arrival.mayBeUltrasound()) {
            return false;
        }
        ByteBuffer word = wordOnItsStudy(arrival);
        Optional<Lead> next = Optional.ofNullable(leads.remove(word))
                .flatMap(lead -> table.add(image, lead.study, now, now.plus(lead.quietPeriod))
                        .map(study -> new Lead(study, lead.quietPeriod)));
        next.ifPresent(lead -> leads.put(word, lead));
        return next.isPresent();
    }

    private static ByteBuffer wordOnItsStudy(Arrival arrival) {
        return ByteBuffer.wrap(
                DicomFile.of(StudyAttributes.of(arrival.header())).toBytes());
    }
}

package org.sonotriage.store;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import org.jspecify.annotations.Nullable;
import org.sonotriage.study.Priority;

/** What a study's images add up to. The key image is the one that shows the most suspicious finding at its worst. */
@Embeddable
public record Rating(
        @Enumerated(EnumType.STRING) Priority priority,
        String reason,
        @Nullable Double score,
        String tally,
        @Nullable Long keyImageId,
        @Nullable Double keyProbability,
        @Nullable String keySize,
        @Nullable String keyPlace) {
    static final Rating NONE = new Rating(Priority.NOT_APPLICABLE, "", null, "", null, null, null, null);

    Rating labelled(Priority label, String why) {
        return new Rating(label, why, score, tally, keyImageId, keyProbability, keySize, keyPlace);
    }
}

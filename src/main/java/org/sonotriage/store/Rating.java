package org.sonotriage.store;

import jakarta.persistence.Embeddable;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import org.jspecify.annotations.Nullable;
import org.sonotriage.study.Priority;

/** What a study's images add up to. The key image is the one with the most suspicious mark. */
@Embeddable
public record Rating(
        @Enumerated(EnumType.STRING) Priority priority,
        String reason,
        @Nullable Double score,
        String tally,
        @Nullable Long keyImageId,
        @Nullable Double keyProbability,
        @Nullable String keySize) {
    static final Rating NONE = new Rating(Priority.NOT_APPLICABLE, "", null, "", null, null, null);

    Rating labelled(Priority label, String why) {
        return new Rating(label, why, score, tally, keyImageId, keyProbability, keySize);
    }
}

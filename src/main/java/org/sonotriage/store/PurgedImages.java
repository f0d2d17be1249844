package org.sonotriage.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;
import org.sonotriage.sql.Sql;

/** What outlives a purged study: hashes that tell a resend from a new image, and name nobody. */
@Singleton
public record PurgedImages(Sql sql) {
    public void remember(StoredStudy study, StoredImage image) {
        sql.update(
                "insert into forgotten_image values (?, ?, ?) on conflict do nothing",
                keyOf(study),
                keyOf(image.sopInstanceUid()),
                study.sent().revision());
    }

    public boolean include(StoredStudy study, StoredImage image) {
        return !image.sopInstanceUid().isEmpty()
                && sql.first(
                                Integer.class,
                                "select revision from forgotten_image where study_key = ? and image_key = ?",
                                keyOf(study),
                                keyOf(image.sopInstanceUid()))
                        .isPresent();
    }

    /** Empty for a study that was never purged. */
    public Optional<Integer> lastRevisionOf(StoredStudy study) {
        return sql.first(
                Integer.class,
                "select revision from forgotten_image where study_key = ? order by revision desc limit 1",
                keyOf(study));
    }

    private static UUID keyOf(StoredStudy study) {
        return keyOf(study.uid() + " " + study.patientKey());
    }

    private static UUID keyOf(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }
}

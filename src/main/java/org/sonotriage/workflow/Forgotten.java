package org.sonotriage.workflow;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;
import java.util.UUID;

/** What outlives a purged study: hashes that tell a resend from a new image, and name nobody. */
final class Forgotten {
    private Forgotten() {}

    static void remember(StudyRow study, ImageRow image) {
        Queries.update(
                "insert into forgotten_image values (?1, ?2, ?3) on conflict do nothing",
                keyOf(study),
                keyOf(image.sopInstanceUid),
                study.revision);
    }

    static boolean knows(StudyRow study, ImageRow image) {
        return !image.sopInstanceUid.isEmpty()
                && Queries.exists(
                        "select from forgotten_image where study_key = ?1 and image_key = ?2",
                        keyOf(study),
                        keyOf(image.sopInstanceUid));
    }

    /** Empty for a study that was never purged. */
    static Optional<Integer> lastRevision(StudyRow study) {
        return Queries.first(
                Integer.class,
                "select revision from forgotten_image where study_key = ?1 order by revision desc limit 1",
                keyOf(study));
    }

    private static UUID keyOf(StudyRow study) {
        return keyOf(study.uid + " " + study.patientKey);
    }

    private static UUID keyOf(String name) {
        return UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }
}

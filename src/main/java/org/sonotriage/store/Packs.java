package org.sonotriage.store;

import com.fasterxml.jackson.databind.ObjectMapper;
import jakarta.inject.Singleton;
import org.apache.commons.io.function.Uncheck;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.inference.PackManifest.Thresholds;
import org.sonotriage.sql.Sql;

/** The packs that have analysed images here. A result keeps the name and the thresholds that it was made with. */
@Singleton
public class Packs {
    private static final ObjectMapper JSON = new ObjectMapper();

    /** The title is its name and version. */
    public record KnownPack(String digest, String title, Thresholds thresholds) {}

    /** As the table has it. */
    public record Line(String title, String thresholds) {}

    private final Sql sql;
    private final KnownPack current;

    Packs(Sql sql, PackManifest pack) {
        this.sql = sql;
        this.current = new KnownPack(pack.digest(), pack.title(), pack.thresholds());
    }

    public KnownPack current() {
        return current;
    }

    public void recordCurrent() {
        sql.update(
                "insert into pack values (?, ?, ?) on conflict do nothing",
                current.digest,
                current.title,
                JSON.valueToTree(current.thresholds).toString());
    }

    /** Of a site's own pack that an older release used, only the digest is known. */
    KnownPack withDigest(String digest) {
        return digest.equals(current.digest)
                ? current
                : sql.first(Line.class, "select title, thresholds from pack where digest = ?", digest)
                        .map(line -> new KnownPack(
                                digest,
                                line.title,
                                Uncheck.get(() -> JSON.readValue(line.thresholds, Thresholds.class))))
                        .orElse(new KnownPack(digest, "unknown %.16s".formatted(digest), current.thresholds));
    }
}

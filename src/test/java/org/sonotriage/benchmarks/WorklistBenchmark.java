package org.sonotriage.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.store.postgres.EmbeddedPostgres;
import org.sonotriage.testing.Http;
import org.sonotriage.testing.Served;

/** Not part of the test run. docs/performance.md has its command and its figures. */
class WorklistBenchmark {
    private static final int STUDIES = Integer.getInteger("studies", 100_000);
    private static final int WARM_UP = 30;
    private static final int REQUESTS = 100;
    private static final double LIMIT_MS = 100;

    /** Rows as wide as real ones, in no helpful order, each with an image. */
    private static final String FILL = """
            insert into study (uid, patient_key, patient_name, patient_id, accession, description, header, priority,
                score, reason, tally, key_probability, key_size, prior, received_at, raised_at, touched_at, search_text)
            select '2.25.' || n, md5(n::text), upper(left(md5('name' || n), 9)) || '^Given', 'ID' || 7000000 + n,
                'ACC' || 3000000 + n, 'US BREAST BILATERAL', convert_to(repeat(md5(n::text), 20), 'UTF8'),
                case when n % 10 = 0 then 'HIGH' when n % 10 < 3 then 'MEDIUM' when n % 50 = 3 then 'UNASSESSED'
                     else 'ROUTINE' end,
                n % 997 / 997.0, 'A mark cannot be called benign with confidence (probability of malignancy 50%).',
                'analysed 20 of 20', 0.5, '14.2 x 9.1 mm', n % 23 = 0, at, at, now(),
                concat('id', 7000000 + n, ' acc', 3000000 + n, ' ', left(md5('name' || n), 9), ' given')
            from generate_series(1::bigint, STUDIES) as n,
                lateral (select now() - interval '70 hours' * (n * 7919 % STUDIES) / STUDIES as at) as arrival;
            insert into image (study_id, spool_name, checksum, declared_breast, caller, received_at, status, score)
            select id, uid, uid, false, 'SCANNER', received_at, 'ANALYSED', score from study
            """.replace("STUDIES", String.valueOf(STUDIES));

    @TempDir
    Path data;

    private final List<String> tooSlow = new ArrayList<>();

    @Test
    void theWorklistPageWithAHundredThousandStudies() throws IOException, SQLException {
        try (Served service = Served.in(data);
                Connection database = EmbeddedPostgres.runningIn(data.resolve("database"))
                        .orElseThrow()
                        .connect();
                Statement sql = database.createStatement()) {
            Http reader = Http.to(service).logIn("admin", Http.firstPassword(data));
            sql.execute(FILL);
            // As autovacuum would have, long before a site has this many.
            sql.execute("vacuum analyze");
            timeAll("all on the list", reader);

            sql.execute("""
                    update study set received_at = now() - (now() - received_at) * 30,
                        raised_at = now() - (now() - raised_at) * 30""");
            sql.execute("vacuum analyze");
            timeAll("over 90 days", reader);
        }
        assertThat(tooSlow).isEmpty();
    }

    private void timeAll(String stored, Http reader) {
        time(stored + ": first page", reader, n -> "/");
        time(stored + ": pages 2 to 21", reader, n -> "/?page=" + (2 + n % Math.min(20, STUDIES / 5000)));
        time(stored + ": one priority", reader, n -> "/?filter=ROUTINE");
        time(
                stored + ": part of a name",
                reader,
                n -> "/?q=" + DigestUtils.md5Hex("name" + n).substring(2, 8));
        time(stored + ": part of an ID", reader, n -> "/?q=" + (7000000 + n));
        time(stored + ": part of an accession", reader, n -> "/?q=CC" + (3000000 + n));
        time(stored + ": an ID, to read", reader, n -> "/?filter=TO_READ&q=" + (7000000 + n));
        time(stored + ": a word that all have", reader, n -> "/?filter=TO_READ&q=given");
    }

    private void time(String what, Http reader, IntFunction<String> path) {
        var millis = new double[REQUESTS];
        int found = 0;
        for (int i = -WARM_UP; i < REQUESTS; i++) {
            long start = System.nanoTime();
            String page =
                    reader.get(path.apply(1 + Math.floorMod(i * 379, STUDIES))).body();
            millis[Math.max(0, i)] = (System.nanoTime() - start) / 1e6;
            assertThat(page).containsAnyOf("id=\"study-", "No study matches");
            found += page.contains("id=\"study-") ? 1 : 0;
        }
        assertThat(found).as(what).isPositive();
        Arrays.sort(millis);
        double ninetyFifth = millis[REQUESTS * 95 / 100];
        System.out.printf("%-42s median %5.1f ms, 95th percentile %5.1f ms%n", what, millis[REQUESTS / 2], ninetyFifth);
        if (ninetyFifth >= LIMIT_MS) {
            tooSlow.add(what);
        }
    }
}

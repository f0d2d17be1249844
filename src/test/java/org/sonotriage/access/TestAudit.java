package org.sonotriage.access;

import io.quarkus.test.Mock;
import jakarta.inject.Singleton;
import org.sonotriage.sql.Sql;

/** For tests that act with no HTTP request. */
@Mock
@Singleton
public class TestAudit extends Audit {
    public volatile String who = "admin";
    volatile String address = "192.0.2.1";

    TestAudit(Sql sql) {
        super(sql, null, null);
    }

    @Override
    public String who() {
        return who;
    }

    @Override
    String address() {
        return address;
    }
}

package org.sonotriage.store;

import io.quarkus.hibernate.orm.panache.PanacheRepository;
import jakarta.inject.Singleton;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** The table of patient conflicts. Each held study names its own. */
@Singleton
public class Holds implements PanacheRepository<Holds.Hold> {
    /** From when it opened until it was settled. */
    @Entity(name = "Hold")
    @Table(name = "hold")
    static class Hold {
        @Id
        @GeneratedValue(strategy = GenerationType.IDENTITY)
        long id;

        Instant openedAt = Instant.EPOCH;

        @Nullable
        Instant settledAt;
    }

    public long open(Instant now) {
        var hold = new Hold();
        hold.openedAt = now;
        persist(hold);
        return hold.id;
    }

    /** Its studies have joined another. */
    public void dissolve(long id) {
        flush();
        delete("id", id);
    }

    public void settle(long id, Instant now) {
        update("settledAt = ?1 where id = ?2", now, id);
    }

    public Backlog unsettled() {
        return find("select count(*), min(openedAt) from Hold where settledAt is null")
                .project(Backlog.class)
                .singleResult();
    }
}

package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import org.hibernate.Session;
import org.junit.jupiter.api.Test;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.testing.Scans;

@QuarkusTest
class PublisherTest extends Ward {
    @Test
    void noObjectStaysInMemoryOnceItIsInTheOutbox() throws IOException {
        send(image(scanner("A"), Shows.CANCER));
        awaitNone("select from image where due_at is not null");
        long study = studyOf("A");
        var assembler = new Assembler(Spool.of(workflow.settings()), PackManifest.read(Scans.PACK), clock);

        QuarkusTransaction.requiringNew().run(() -> {
            StudyRow row = StudyRow.lock(study).orElseThrow();
            new Publisher(routes, assembler, clock).publish(row, assembler.assemble(row));
            Session session = OutboxRow.getEntityManager().unwrap(Session.class);
            assertThat(session.getStatistics().getEntityKeys().toString())
                    .contains("StudyRow")
                    .doesNotContain("OutboxRow");
        });

        assertThat(column("select kind from outbox where destination = 'main' order by id"))
                .containsExactly("SEG", "SR");
    }
}

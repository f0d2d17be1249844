package org.sonotriage.workflow.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import org.junit.jupiter.api.Test;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;

@Slow
@QuarkusTest
class PublisherTest extends Ward {
    @Test
    void noObjectStaysInMemoryOnceItIsInTheOutbox() {
        send(image(scanner("A"), Shows.CANCER));
        analyse();
        long study = studyOf("A");

        QuarkusTransaction.requiringNew().run(() -> {
            StoredStudy row = bean(StudyRepository.class).lock(study).orElseThrow();
            bean(Publisher.class)
                    .publish(row, bean(Assembler.class).assemble(row).study());
            assertThat(bean(Outbox.class)
                            .getSession()
                            .getStatistics()
                            .getEntityKeys()
                            .toString())
                    .contains("StoredStudy")
                    .doesNotContain("Delivery");
        });

        assertThat(column("select kind from outbox where destination = 'main' order by id"))
                .containsExactly("SEG", "SR");
    }
}

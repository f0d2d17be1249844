package org.sonotriage.workflow.intake;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.narayana.jta.QuarkusTransaction;
import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.store.PurgedImages;
import org.sonotriage.store.StoredImage;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.store.files.Spool;
import org.sonotriage.testing.ward.Ward;

@QuarkusTest
class FollowersTest extends Ward {
    private final Scanner scanner = scanner("P1");

    @BeforeEach
    void stopTheAnalysts() throws IOException {
        rebuild();
    }

    @Test
    void theShortWayLeavesTheRowsThatTheFullOneDoes() throws IOException {
        DataSet first = image(scanner, Shows.NOTHING);
        DataSet second = image(scanner, Shows.CANCER);
        send(first);
        clock.advance(Duration.ofSeconds(5));
        // Only the full way would take this for a resend of what was purged.
        forgetUnnoticed(second);
        send(second);
        List<String> byTheShortWay = rows();
        assertThat(byTheShortWay).hasSize(3);

        sql("delete from image; delete from study; delete from forgotten_image");
        clock.advance(Duration.ofSeconds(-5));
        send(first);
        clock.advance(Duration.ofSeconds(5));
        rebuild();
        send(second);

        assertThat(rows()).isEqualTo(byTheShortWay);
    }

    @Test
    void aResendIsNoFollower() {
        DataSet second = image(scanner, Shows.CANCER);
        send(image(scanner, Shows.NOTHING), second, second);

        assertThat(column("select id from image")).hasSize(2);
        assertThat(spooled()).hasSize(2);
    }

    @Test
    void anImageThatCameUnderAnotherPatientIsHeld() {
        DataSet theirs = image(scanner("P2"), Shows.CANCER);
        send(theirs, image(scanner, Shows.NOTHING));

        send(image(scanner, Shows.CANCER).copy(theirs, Tag.SOP_INSTANCE_UID));

        assertThat(column("select id from study where hold_id is not null")).hasSize(2);
    }

    @Test
    void aStudyThatWasDiscardedMeanwhileCountsTheLateImage() {
        send(image(scanner, Shows.NOTHING));
        discard("P1");

        send(image(scanner, Shows.CANCER), image(scanner, Shows.CANCER));

        assertThat(column("select late_images from study")).containsExactly("2");
    }

    @Test
    void aStudyThatBecameRoutineMeanwhileIsUnassessedAgain() {
        send(image(scanner, Shows.NOTHING));
        workflow.start();
        analyse();
        workflow.close();
        assertThat(column("select priority from study")).containsExactly("ROUTINE");

        send(image(scanner, Shows.CANCER));

        assertThat(column("select priority from study")).containsExactly("UNASSESSED");
    }

    private static void forgetUnnoticed(DataSet image) {
        QuarkusTransaction.requiringNew()
                .run(() -> bean(PurgedImages.class)
                        .remember(
                                bean(StudyRepository.class).get(studyOf("P1")),
                                new StoredImage(
                                        new Spool.Written("", "", CompletableFuture.completedFuture(null)),
                                        image,
                                        "",
                                        false)));
    }

    private static List<String> rows() {
        return column("""
                select (to_jsonb(study) - 'id')::text from study union all
                select (to_jsonb(image) - '{id,study_id,spool_name}'::text[])::text from image order by 1""");
    }
}

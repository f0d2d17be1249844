package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Scanner;
import org.sonotriage.store.StoredImage;
import org.sonotriage.testing.ward.Ward;

/** The test takes the turns itself. An image that it does not finish stands for a long clip. */
@QuarkusTest
class TurnsTest extends Ward {
    private Turns turns;

    @BeforeEach
    void stopTheAnalysts() throws IOException {
        rebuild();
        turns = bean(Turns.class);
    }

    @Test
    void aLoneStudyIsTakenAtOnceThoughAnotherHasEveryCore() {
        long lengthy = study("LONG", 2 * turns.analysts() + 2);
        List<StoredImage> inHand = takeAll();
        assertThat(inHand).hasSize(turns.analysts()).allMatch(image -> image.studyId() == lengthy);

        long lone = study("LONE", 3);

        assertThat(takeAll()).extracting(StoredImage::studyId).containsExactly(lone);
    }

    @Test
    void aBacklogNeitherHoldsUpAShortStudyNorIsStarvedByIt() {
        List<Long> backlog =
                Stream.of("A", "B", "C").map(name -> study(name, 4)).toList();
        long lone = study("LONE", 2);

        List<Long> order = new ArrayList<>();
        for (int turn = 0; turn < 4; turn++) {
            StoredImage next = turns.take().orElseThrow();
            order.add(next.studyId());
            turns.finish(next);
        }

        assertThat(Collections.frequency(order, lone)).isEqualTo(2);
        assertThat(Collections.frequency(order, backlog.getFirst())).isEqualTo(2);
    }

    @Test
    void aPriorIsNotBegunWhileACurrentImageIsUnderWay() {
        sendFromArchive(takenDaysAgo(400, image(scanner("PRIOR"), Shows.NOTHING)));
        long current = study("CURRENT", 1);

        List<StoredImage> inHand = takeAll();
        assertThat(inHand).extracting(StoredImage::studyId).containsExactly(current);

        inHand.forEach(turns::finish);
        assertThat(takeAll()).extracting(StoredImage::studyId).containsExactly(studyOf("PRIOR"));
    }

    private long study(String patient, int images) {
        Scanner scanner = scanner(patient);
        for (int i = 0; i < images; i++) {
            send(image(scanner, Shows.NOTHING));
        }
        return studyOf(patient);
    }

    private List<StoredImage> takeAll() {
        List<StoredImage> taken = new ArrayList<>();
        while (turns.take().map(taken::add).isPresent()) {}
        return taken;
    }
}

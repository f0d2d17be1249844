package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.operations.Warnings;
import org.sonotriage.store.summary.StudySummary;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;

@Slow
@QuarkusTest
class PriorTest extends Ward {
    @Test
    void aScannerWhoseDateIsAMonthBehindGetsItsAlertAndAWarning() throws IOException {
        send(takenDaysAgo(31, image(scanner("A"), Shows.CANCER)).put(Tag.STATION_NAME, "ROOM 2"));
        reportAndDeliver();

        assertThat(webhook.alerts()).containsExactly("A HIGH");
        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
        assertThat(page("A").study())
                .extracting(StudySummary::prior, StudySummary::dateDoubted)
                .containsExactly(false, true);
        assertThat(bean(Warnings.class).now()).singleElement().asString().contains("ROOM 2", "clock");

        clock.advance(Duration.ofDays(1));
        assertThat(bean(Warnings.class).now()).isEmpty();
    }

    @Test
    void neitherItsNextStudyNorANewerOneOfAnotherOrganMakesAPrior() throws IOException {
        send(image(new Scanner("A", "US THYROID"), Shows.NOTHING).put(Tag.BODY_PART_EXAMINED, "THYROID"));
        send(takenDaysAgo(30, image(scanner("A"), Shows.NOTHING)), takenDaysAgo(31, image(scanner("A"), Shows.CANCER)));
        send(image(scanner(""), Shows.NOTHING), takenDaysAgo(31, image(scanner(""), Shows.CANCER)));
        reportAndDeliver();

        assertThat(webhook.alerts()).containsExactlyInAnyOrder("A HIGH", " HIGH");
    }

    @Test
    void norDoesTheExaminationThatThePatientIsRecalledFrom() throws IOException {
        send(image(scanner("A"), Shows.NOTHING));
        reportAndDeliver();
        clock.advance(Duration.ofDays(2));
        send(takenDaysAgo(31, image(scanner("A"), Shows.CANCER)));
        reportAndDeliver();

        assertThat(webhook.alerts()).containsExactly("A HIGH");
    }

    @Test
    void nothingIsWrittenIntoAPriorOfAPatientWithANewerStudyOrFromAnArchive() {
        send(
                image(scanner("A"), Shows.NOTHING),
                takenDaysAgo(400, image(scanner("A"), Shows.CANCER)).put(Tag.STATION_NAME, "ROOM 2"));
        sendFromArchive(takenDaysAgo(8, image(scanner("B"), Shows.CANCER)));
        sendFromArchive(takenDaysAgo(7, image(scanner("C"), Shows.NOTHING)));
        reportAndDeliver();
        reanalyse("B", false);
        reportAndDeliver();

        assertThat(pacs.reports())
                .containsExactlyInAnyOrder("A: no finding, analysed 1 of 1", "C: no finding, analysed 1 of 1");
        assertThat(pacs.received).hasSize(2);
        assertThat(webhook.received).isEmpty();
        assertThat(column("select priority from study where prior")).containsExactly("HIGH", "HIGH");
        assertThat(bean(Warnings.class).now())
                .singleElement()
                .asString()
                .contains("A HIGH study from ROOM 2", "as a prior");
    }

    @Test
    void aPriorThatComesJustAheadOfTheNewerStudyGetsNoResultsAndLosesItsAlert() throws IOException {
        send(takenDaysAgo(400, image(scanner("A"), Shows.CANCER)));
        awaitThat(() -> webhook.received.size() == 1);
        send(image(scanner("A"), Shows.NOTHING));
        reportAndDeliver();

        assertThat(webhook.alerts()).containsExactly("A HIGH", "A WITHDRAWN");

        assertThat(pacs.reports()).containsExactly("A: no finding, analysed 1 of 1");
    }

    @Test
    void priorsAreAnalysedLast() throws IOException {
        workflow.close();
        Scanner earlier = scanner("PRIOR");
        for (int i = 0; i < 20; i++) {
            sendFromArchive(takenDaysAgo(8, image(earlier, Shows.CANCER)));
        }
        send(takenDaysAgo(7, image(scanner("A"), Shows.DOUBT)));
        restart("alert-on-medium=true");
        reportAndDeliver();

        assertThat(analysed.indexOf(Shows.DOUBT)).isLessThan(17);
        assertThat(webhook.alerts()).containsExactly("A MEDIUM");
    }

    @Test
    void aSkippedPriorSaysWhyAndCanBeTakenAsCurrent() throws IOException {
        restart("skip-priors=true");
        sendFromArchive(takenDaysAgo(400, image(scanner("A"), Shows.CANCER)));
        reportAndDeliver();

        assertThat(analysed).isEmpty();
        assertThat(column("select priority || reason from study"))
                .singleElement()
                .asString()
                .contains("NOT_APPLICABLE", "skip-priors");

        studyActions().takeAsCurrent(studyOf("A"));
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
        assertThat(webhook.alerts()).containsExactly("A HIGH");
        assertThatThrownBy(() -> studyActions().takeAsCurrent(studyOf("A"))).hasMessageContaining("not a prior");
    }
}

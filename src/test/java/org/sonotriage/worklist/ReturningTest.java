package org.sonotriage.worklist;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.store.StoredStudy.Listing;
import org.sonotriage.store.summary.StudySummary;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;

/** What brings a study that has been read back to the list, and what does not. */
@Slow
@QuarkusTest
class ReturningTest extends Ward {
    private final Scanner scanner = scanner("A");

    @Test
    void aCancerThatIsNoWorseThanTheOneThatWasReadDoesAndSaysWhy() {
        sendAndRead(image(scanner, Shows.CANCER).put(Tag.LATERALITY, "R"));

        StudySummary row = after(image(scanner, Shows.SUSPICION).put(Tag.LATERALITY, "L"));

        assertThat(row.state()).isEqualTo(Listing.OPEN);
        assertThat(row.returnedBecause()).startsWith("a new mark, 44%, on series 1 image 2, left");
    }

    @ParameterizedTest
    @EnumSource(names = {"NOTHING", "CANCER"})
    void anImageThatRaisesNothingDoesNotEvenWhileItWaits(Shows first) throws IOException {
        sendAndRead(image(scanner, first));
        workflow.close();
        send(image(scanner, Shows.CYST));
        assertThat(page("A").study().state()).isEqualTo(Listing.CLOSED);
        restart();

        assertThat(after(image(scanner, Shows.NOTHING)).state()).isEqualTo(Listing.CLOSED);
    }

    @Test
    void norDoesTheSamePictureAgainOrTheSameOutcomeOfANewAnalysis() {
        DataSet image = image(scanner, Shows.CANCER);
        sendAndRead(image);
        reanalyse("A", false);

        assertThat(after(image.put(Tag.PROTOCOL_NAME, "added by the PACS")).state())
                .isEqualTo(Listing.CLOSED);
        assertThat(after(image.put(Tag.SOP_INSTANCE_UID, Uids.random())).state())
                .isEqualTo(Listing.CLOSED);
    }

    @Test
    void aFailedImageInARoutineStudyDoes() {
        sendAndRead(image(scanner, Shows.NOTHING));

        assertThat(after(image(scanner, Shows.CANCER).put(Tag.PIXEL_DATA, Vr.OB, new byte[10]))
                        .returnedBecause())
                .isEqualTo("its priority rose to UNASSESSED");
    }

    @Test
    void aCorrectedOrderDoesSinceTheRisMayHaveClosedItForAnother() {
        DataSet image = image(scanner, Shows.CANCER);
        after(image.put(Tag.ACCESSION_NUMBER, "OTHER"));
        assertThat(bean(Worklist.class).markAccessionRead("OTHER")).isEqualTo(1);

        assertThat(after(image.put(Tag.ACCESSION_NUMBER, "OWN")).returnedBecause())
                .isEqualTo("its accession number was corrected");
    }

    @Test
    void aStudyCannotBeClosedAsItWasBeforeSuchNews() {
        StudySummary seen = after(image(scanner, Shows.CANCER));
        send(image(scanner, Shows.DOUBT));
        analyse();

        assertThat(bean(Worklist.class).markRead(List.of(new Worklist.Seen(seen.id(), seen.raisedAt()))))
                .isZero();
    }

    @Test
    void anExpiredStudyComesBackInTheSameWay() {
        after(image(scanner, Shows.CANCER));
        clock.advance(Duration.ofDays(4));

        assertThat(after(image(scanner, Shows.NOTHING)).state()).isEqualTo(Listing.EXPIRED);
        assertThat(after(image(scanner, Shows.DOUBT)).state()).isEqualTo(Listing.OPEN);
    }

    private void sendAndRead(DataSet image) {
        after(image);
        read("A");
        clock.advance(Duration.ofSeconds(1));
    }

    private StudySummary after(DataSet image) {
        send(image);
        analyse();
        return page("A").study();
    }
}

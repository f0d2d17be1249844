package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.config.Route;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.store.files.Spool;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;
import org.sonotriage.worklist.StudyView;

@Slow
@QuarkusTest
class DamagedSpoolTest extends Ward {
    private final DataSet cancer = image(scanner("A"), Shows.CANCER);

    @ParameterizedTest
    @ValueSource(ints = {0, 140, 480, 620, 40_000})
    void aFileThatIsDamagedWhileItWaitsFailsAndAResendMendsIt(int place) throws IOException {
        sendAndDamage(place);
        restart();
        reportAndDeliver();

        assertThat(analysed).isEmpty();
        assertThat(page("A").images())
                .singleElement()
                .extracting(StudyView.ImageView::reason)
                .isEqualTo(Spool.DAMAGED);

        send(cancer);
        reportAndDeliver();

        assertThat(pacs.reports())
                .containsExactly("A: NOT ASSESSED, analysed 0 of 1", "A: HIGH priority, analysed 1 of 1, rev 2");
        assertThat(spooled()).hasSize(1);
    }

    @Test
    void aResendThatComesBeforeTheAnalysisIsNotDropped() throws IOException {
        sendAndDamage(140);
        send(cancer);
        restart();
        reportAndDeliver();

        assertThat(pacs.reports()).containsExactly("A: HIGH priority, analysed 1 of 1");
    }

    @Test
    void aDamagedOriginalIsNotForwardedUntilItIsSentAgain() throws IOException {
        routes.set(0, new Route("main", pacs, Set.of(), true, null));
        restart();
        sendAndDamage(40_000);
        restart();
        awaitThat(() -> column("select last_error from outbox").contains(Spool.DAMAGED));

        send(cancer);
        reportAndDeliver();

        assertThat(pacs.received).containsExactly(DicomFile.of(cancer).toBytes());
    }

    /** With zeros, as a disk would leave them. The first place takes in the file's own head. */
    private void sendAndDamage(int place) throws IOException {
        workflow.close();
        send(cancer);
        Path file = data.resolve("spool").resolve(spooled().get(0));
        byte[] content = Files.readAllBytes(file);
        Arrays.fill(content, place, place + 200, (byte) 0);
        Files.write(file, content);
    }
}

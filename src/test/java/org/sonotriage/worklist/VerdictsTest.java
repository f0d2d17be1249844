package org.sonotriage.worklist;

import static org.assertj.core.api.Assertions.assertThat;

import io.quarkus.test.junit.QuarkusTest;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.testing.Slow;
import org.sonotriage.testing.ward.Ward;
import org.sonotriage.worklist.StudyView.MarkView;
import org.sonotriage.worklist.StudyView.VerdictView;

@Slow
@QuarkusTest
class VerdictsTest extends Ward {
    private final DataSet image = image(scanner("A"), Shows.CANCER).put(Tag.INSTANCE_NUMBER, 5);

    @BeforeEach
    void disagree() {
        send(image);
        analyse();
        judge(false);
    }

    @Test
    void aVerdictFollowsItsMarkToARepeatThatIsShownInItsPlace() throws IOException {
        send(image.put(Tag.SOP_INSTANCE_UID, Uids.random()));
        analyse();
        // As calipers on the frozen picture would.
        sql("update image set result = replace(result, '0.9973', '0.9991') where id = (select max(id) from image)");

        assertThat(marks()).singleElement().satisfies(mark -> {
            assertThat(mark.probability()).isEqualTo(0.9991);
            assertThat(mark.verdicts()).extracting(VerdictView::agrees).containsExactly(false);
        });

        judge(true);

        assertThat(exported()).singleElement().asString().contains(",agree,").endsWith(",false");
    }

    @Test
    void aVerdictWhoseMarkIsGoneShowsAsSupersededOnThePageAndInTheExport() throws IOException {
        analyseAgainWith(Networks.KEENER);
        judge(true);

        assertThat(page("A").supersededVerdicts())
                .extracting(VerdictView::agrees)
                .containsExactly(false);
        assertThat(exported())
                .hasSize(2)
                .anyMatch(line -> line.matches(".*,disagree,.*,true"))
                .anyMatch(line -> line.matches(".*,agree,.*,false"));

        analyseAgainWith(Networks.USUAL);

        assertThat(marks().get(0).verdicts()).extracting(VerdictView::agrees).containsExactly(false);
        assertThat(exported())
                .anyMatch(line -> line.matches(".*,disagree,.*,false"))
                .anyMatch(line -> line.matches(".*,agree,.*,true"));
    }

    private void analyseAgainWith(Networks other) throws IOException {
        networks = other;
        restart();
        reanalyse("A", false);
        analyse();
    }

    private static void judge(boolean agrees) {
        bean(Verdicts.class).give(studyOf("A"), marks().get(0).key(), agrees);
    }

    private static List<MarkView> marks() {
        return page("A").images().stream()
                .flatMap(image -> image.marks().stream())
                .toList();
    }

    private static List<String> exported() throws IOException {
        return bean(Verdicts.class).csv().lines().skip(1).toList();
    }
}

package org.sonotriage.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.report.dicom.ResultKind;
import org.sonotriage.report.dicom.Revision;
import org.sonotriage.study.Priority;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;
import org.sonotriage.testing.Results;

/** What is said of frames that were not analysed. {@link Clips} has the letters. */
class ClipFramesTest {
    @TempDir
    Path folder;

    @Test
    void aBadFrameCostsOnlyItselfAndARaisedStudySaysThatItIsIncomplete() throws IOException {
        Study study = study(clip("1.1", "..CCCx"));

        assertThat(study.priority()).isEqualTo(Priority.HIGH);
        assertThat(study.reason()).endsWith("; the analysis is incomplete: one frame could not be analysed.");
        assertThat(Wording.headline(study)).isEqualTo("HIGH priority, analysed 1 of 1, 1 in part");
        assertThat(Results.texts(objects(study, ResultKind.SR).get(0)))
                .anyMatch(text -> text.contains("INCOMPLETE: 5 of 6 frames analysed; 1 could not be read ("));
        assertThat(ResultsJson.of(List.of(study), Clips.pack().title())
                        .studies()
                        .get(0)
                        .incomplete())
                .isTrue();
    }

    @Test
    void aBadFrameBetweenSamplesKeepsAStudyFromBeingRoutine() throws IOException {
        Study study = study(clip("1.1", ".".repeat(33) + "x"));

        assertThat(study.priority()).isEqualTo(Priority.UNASSESSED);
        assertThat(Wording.headline(study)).startsWith("INCOMPLETE");
        assertThat(Wording.frames(study.images().get(0)))
                .contains("17 of 34 frames analysed; 16 between samples; 1 could not be read");
    }

    @Test
    void aNeighbourStandsInForABadOrBlankSample() throws IOException {
        assertThat(clip("1.1", "..xC" + ".".repeat(30)).marks()).hasSize(1);
        assertThat(clip("1.2", "_".repeat(33) + "C").marks()).hasSize(1);
    }

    @Test
    void aClipWithoutASampleFailsIfAFrameDid() throws IOException {
        assertThat(clip("1.1", "__x").status()).isEqualTo(Status.FAILED);
        assertThat(clip("1.2", "___").status()).isEqualTo(Status.SKIPPED);
    }

    @Test
    void aClipThatIsMostlyLeftOutNeitherMakesNorSpoilsARoutineStudyAndIsNamed() throws IOException {
        ImageResult clip = clip("1.1", ".." + "D".repeat(17) + "_");
        assertThat(Wording.frames(clip))
                .matches("2 of 20 frames analysed; 17 left out \\(colour Doppler.*\\); 1 left out \\(no tissue.*\\)");
        assertThat(study(clip).priority()).isEqualTo(Priority.UNASSESSED);

        Study withAnother = study(clip, clip("1.2", ".._"));
        assertThat(withAnother.priority()).isEqualTo(Priority.ROUTINE);
        assertThat(withAnother.reason()).endsWith("; most frames of one clip were left out.");
    }

    @Test
    void aGoodResendStandsForAPartlyFailedClipWhicheverCameFirst() throws IOException {
        ImageResult damaged = clip("1.1", "x..");
        ImageResult good = clip("1.1", "C..");
        for (Study study : List.of(study(damaged, good), study(good, damaged))) {
            assertThat(study.images()).containsExactly(good);
            assertThat(study.conflicts()).isEmpty();
        }
    }

    @Test
    void ofTwoDamagedCopiesTheOneThatShowsTheCancerStands() throws IOException {
        assertThat(study(clip("1.1", ".x.."), clip("1.1", ".Cxx")).priority()).isEqualTo(Priority.HIGH);
    }

    @Test
    void noObjectPointsAtAFrameThatTheHeaderDoesNotCount() throws IOException {
        Study early = study(Clips.analyse("1.1", "CCCC", 2, folder));
        assertThat(objects(early, ResultKind.SEG).get(0).integer(Tag.NUMBER_OF_FRAMES, 0))
                .isEqualTo(2);

        Study late = study(Clips.analyse("1.1", "..CC", 2, folder));
        assertThat(late.priority()).isEqualTo(Priority.HIGH);
        assertThat(objects(late, ResultKind.SEG)).isEmpty();
        assertThat(objects(late, ResultKind.SUMMARY_CAPTURE)).hasSize(1);
        assertThat(Results.texts(objects(late, ResultKind.SR).get(0)))
                .anyMatch(text -> text.matches("Finding 1 .* Seen on .* frame 3.*"))
                .anyMatch(text -> text.contains("4 of 4 frames analysed; its header states only 2"));
    }

    @Test
    void framesThatAreMissingAreCounted() throws IOException {
        assertThat(Wording.frames(Clips.analyse("1.1", ".C", 5, folder)))
                .startsWith("INCOMPLETE: 2 of 5 frames analysed; 3 could not be read");
    }

    @Test
    void aMassThatRaisesNothingGetsNoAllClear() throws IOException {
        Study study = study(clip("1.1", "mm"));

        assertThat(study.priority()).isEqualTo(Priority.ROUTINE);
        assertThat(study.reason()).contains("does not rule out cancer");
        assertThat(objects(study, ResultKind.SR).get(0).text(Tag.SERIES_DESCRIPTION))
                .isEqualTo("Research AI: marked, not raised, analysed 1 of 1");
    }

    private ImageResult clip(String uid, String frames) throws IOException {
        return Clips.analyse(uid, frames, frames.length(), folder);
    }

    private static Study study(ImageResult... images) throws IOException {
        return Study.of("1", List.of(images), Clips.pack().thresholds());
    }

    private static List<DataSet> objects(Study study, ResultKind kind) throws IOException {
        List<DataSet> objects = new ArrayList<>();
        Revision.first(study, Clips.pack(), ZonedDateTime.now(ZoneOffset.UTC))
                .orElseThrow()
                .build(Set.of(kind), (same, object) -> objects.add(object.dataSet()), (same, why) -> {
                    throw new AssertionError(why);
                });
        return objects;
    }
}

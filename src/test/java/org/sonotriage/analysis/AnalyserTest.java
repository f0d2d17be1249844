package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.testing.Scans;

class AnalyserTest {
    @TempDir
    Path folder;

    @Test
    void framesThatAreStatedButMissingDoNotThinOutTheOthers() throws IOException {
        var analyser = new Analyser(PackManifest.read(Scans.PACK), pane -> Candidates.of(List.of()));
        Path cine = Scans.write(
                Scans.cine(Scans.scanner(), Collections.nCopies(3, Scans.PLAIN)).put(Tag.NUMBER_OF_FRAMES, 5000),
                folder.resolve("cine"));
        assertThat(analyser.analyse(cine, false).orElseThrow().framesAnalysed()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource({"1.9, false", "2, true", "1 1 3, false", "1 3 1 3, true"})
    void anImageIsUnfamiliarIfHalfOfItsFramesAreAndKeepsItsMark(String strangeness, boolean unfamiliar)
            throws IOException {
        List<String> frames = List.of(strangeness.split(" ", -1));
        Iterator<String> next = frames.iterator();
        var mark = new Candidate(Mask.where(new Box(40, 40, 90, 80), (x, y) -> true), 1, 0, List.of(Term.OVAL));
        PackManifest shipped = PackManifest.read(Scans.PACK);
        var analyser = new Analyser(
                shipped.calibrated(
                        PackManifest.Calibration.NONE, shipped.thresholds().unfamiliarFrom(2.0)),
                pane -> new Candidates(List.of(mark), Double.parseDouble(next.next())));
        Path cine = Scans.write(
                Scans.cine(Scans.scanner(), Scans.sweep(Scans.PLAIN, frames.size())), folder.resolve("cine"));

        ImageResult result = analyser.analyse(cine, false).orElseThrow();

        assertThat(result.unfamiliar()).isEqualTo(unfamiliar);
        assertThat(result.score()).isEqualTo(0.5);
        assertThat(result.marks()).extracting(Mark::description).containsExactly(List.of(Term.OVAL));
    }
}

package org.sonotriage.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.Device;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Pane;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;

class CandidateFinderTest {
    @Test
    void theShortSearchLeavesOutOnlyWhatWouldNotBeMarked() throws IOException {
        List<LabelledImage> real = LabelledImage.outsideTestSet(Manifest.read(RealData.manifest())).stream()
                .filter(image -> image.isFrom("BUS-UCLM"))
                .toList();
        int spared = 0;
        try (Pack pack = Pack.open(Scans.PACK, Device.CPU)) {
            PackManifest manifest = pack.manifest();
            var finder = new CandidateFinder(pack);
            for (int i = 0; i < real.size(); i += real.size() / 12) {
                Picture grey = real.get(i).picture().grey();
                var pane = new Pane(grey.bounds(), grey, 1);
                Candidates whole = finder.find(pane);
                Candidates markable = finder.findMarkable(pane);

                if (!markable.equals(whole)) {
                    spared++;
                    assertThat(markable).isEqualTo(new Candidates(List.of(), whole.strangeness()));
                    assertThat(whole.all())
                            .noneMatch(each -> each.isMarked(manifest.calibration(), manifest.thresholds()));
                }
            }
        }
        assertThat(spared).isPositive();
    }
}

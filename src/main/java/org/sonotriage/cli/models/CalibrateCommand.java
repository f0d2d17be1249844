package org.sonotriage.cli.models;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.sonotriage.Mistake;
import org.sonotriage.cli.common.PackOptions;
import org.sonotriage.cli.common.Terminal;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.evaluation.datasets.Selection;
import org.sonotriage.training.Recalibration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "calibrate", description = "Refit a pack's calibration and thresholds to your labelled images.")
public final class CalibrateCommand implements Callable<Integer> {
    @Parameters(paramLabel = "MANIFEST", description = "The labelled set, as for evaluate. It needs no masks.")
    Path manifest = Path.of("");

    @Option(names = "--out", required = true, paramLabel = "PACK", description = "A new folder, for the new pack.")
    Path out = Path.of("");

    @Option(names = "--folds", split = ",", paramLabel = "N", description = "Only these folds. Default: all but 0.")
    Set<Integer> folds = new HashSet<>();

    @Mixin
    PackOptions networks = new PackOptions();

    @Override
    public Integer call() throws IOException {
        if (folds.contains(0)) {
            throw new Mistake("fold 0 is the test set, and is never calibrated on");
        }
        List<LabelledImage> listed = Manifest.read(manifest);
        Selection images = Selection.of(listed)
                .only(
                        Set.copyOf(LabelledImage.outsideTestSet(listed))::contains,
                        "for being in a group of fold 0, the test set")
                .inFolds(folds)
                .clean()
                .eachPictureOnce();
        System.out.println(new Recalibration(networks.pack, networks.device, Terminal.batch()).run(images, out));
        System.out.println("The pack is in " + out);
        return 0;
    }
}

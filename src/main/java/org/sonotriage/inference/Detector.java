package org.sonotriage.inference;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;
import org.sonotriage.imaging.Mask;

/** Auto-crop: Mask R-CNN proposes where lesions may be. */
public final class Detector implements AutoCloseable {

    private final Ensemble networks;

    Detector(Ensemble networks) {
        this.networks = networks;
    }

    /** For training, which needs the detector's mistakes before the rest of a pack exists. */
    public static Detector open(Path folder, PackManifest.Stage stage, Device device) throws IOException {
        return new Detector(device.load(chosen -> Ensemble.open(folder, stage, chosen)));
    }

    /** The proposals of all members, the best first. */
    public List<Proposal> propose(Tissue tissue) {
        Box whole = tissue.grey().bounds();
        List<Proposal> proposals = new ArrayList<>();
        for (Network.Outputs outputs : networks.run(tissue, whole, Mask.EMPTY)) {
            float[] boxes = outputs.get("boxes");
            float[] scores = outputs.get("scores");
            float[] masks = outputs.get("masks");
            for (int i = 0; i < scores.length; i++) {
                Box box = Box.of(
                        boxes[4 * i] * (double) whole.width(),
                        boxes[4 * i + 1] * (double) whole.height(),
                        boxes[4 * i + 2] * (double) whole.width(),
                        boxes[4 * i + 3] * (double) whole.height());
                int cells = masks.length / scores.length;
                proposals.add(new Proposal(
                        box, scores[i], new Grid(Arrays.copyOfRange(masks, i * cells, (i + 1) * cells), box), 0.5));
            }
        }
        proposals.sort(Proposal.BEST_FIRST);
        return proposals;
    }

    @Override
    public void close() {
        networks.close();
    }
}

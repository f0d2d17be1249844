package org.sonotriage.inference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Grid;
import org.sonotriage.imaging.Mask;

/** Auto-crop: Mask R-CNN proposes where lesions may be. */
public final class Detector {
    /** The boxes of all members, the best first. The survey is the pack's surveyor's, or else the detector's own. */
    public record Detection(List<Proposal> proposals, Optional<Survey> survey) {}

    private final Ensemble networks;
    private final @Nullable Ensemble surveyor;

    Detector(Ensemble networks, @Nullable Ensemble surveyor) {
        this.networks = networks;
        this.surveyor = surveyor;
    }

    public Detection detect(Tissue tissue) {
        Box whole = tissue.grey().bounds();
        List<Outputs> outputs = networks.run(tissue, whole, Mask.EMPTY);
        Optional<List<Outputs>> surveyed = surveyor == null
                ? Optional.of(outputs).filter(all -> all.stream().allMatch(Survey::isIn))
                : Optional.of(surveyor.run(tissue, whole, Mask.EMPTY));
        return new Detection(proposals(outputs, whole), surveyed.map(all -> Survey.of(all, whole)));
    }

    private static List<Proposal> proposals(List<Outputs> members, Box whole) {
        List<Proposal> proposals = new ArrayList<>();
        for (Outputs outputs : members) {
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
}

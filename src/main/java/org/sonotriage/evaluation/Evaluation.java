package org.sonotriage.evaluation;

import java.io.IOException;
import java.util.List;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.Batch;
import org.sonotriage.analysis.LesionFinder;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Pack;

/** Runs labelled images through the product's own pipeline. */
public record Evaluation(Pack pack, Batch batch) {
    public List<Outcome> automatic(List<LabelledImage> images) throws IOException {
        var analyser = new Analyser(pack);
        return batch.map(images, image -> outcome(analyser, image));
    }

    /** Only the classifier is tested: it is given the true outlines, as several papers do. */
    public List<Outcome> withTrueOutlines(List<LabelledImage> images) throws IOException {
        var finder = new LesionFinder(pack);
        return batch.map(images, image -> {
            List<Mask> outlines = image.outlines();
            if (outlines.isEmpty() && image.label() != LabelledImage.Label.NORMAL) {
                throw new IOException(image.image() + " has no true outline");
            }
            return outcome(
                    new Analyser(
                            pack.manifest(),
                            pane -> finder.judge(
                                    pane,
                                    outlines.stream()
                                            .filter(outline -> outline.bounds()
                                                            .intersection(pane.box())
                                                            .area()
                                                    > 0)
                                            .toList())),
                    image);
        });
    }

    static Outcome outcome(Analyser analyser, LabelledImage image) throws IOException {
        return Outcome.of(
                image,
                analyser.analyse(image.image(), true)
                        .orElseThrow(() -> new IOException(image.image() + " is a result, not a scan")));
    }
}

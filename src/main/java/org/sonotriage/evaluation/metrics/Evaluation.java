package org.sonotriage.evaluation.metrics;

import java.io.IOException;
import java.util.List;
import org.sonotriage.Mistake;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.CandidateFinder;
import org.sonotriage.analysis.MeasuredMasses;
import org.sonotriage.analysis.cores.Batch;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Mask;
import org.sonotriage.inference.Pack;
import org.sonotriage.inference.PackManifest;

/** Runs labelled images through the product's own pipeline. */
public record Evaluation(Pack pack, Batch batch) {
    /** How much of the work is left to the networks. */
    public enum Mode {
        AUTOMATIC("fully automatic"),
        NETWORKS_ONLY("by its networks alone, with no help from calipers or text"),
        WITHOUT_DETECTOR("without its detector"),
        TRUE_OUTLINES("given the true outlines");

        private final String phrase;

        Mode(String phrase) {
            this.phrase = phrase;
        }

        public String phrase() {
            return phrase;
        }
    }

    public List<Outcome> of(List<LabelledImage> images, Mode mode) throws IOException {
        return switch (mode) {
            case AUTOMATIC -> automatic(images);
            case NETWORKS_ONLY -> networksOnly(images);
            case WITHOUT_DETECTOR -> withoutDetector(images);
            case TRUE_OUTLINES -> withTrueOutlines(images);
        };
    }

    public List<Outcome> automatic(List<LabelledImage> images) throws IOException {
        var analyser = new Analyser(pack);
        return batch.map(images, image -> outcome(analyser, image));
    }

    /** Public sets have calipers mainly on lesions, so only this shows what a pack is worth without them. */
    public List<Outcome> networksOnly(List<LabelledImage> images) throws IOException {
        var analyser = new Analyser(pack.manifest(), new MeasuredMasses(new CandidateFinder(pack))::findUnaided);
        return batch.map(images, image -> outcome(analyser, image));
    }

    /** The segmenter is shown the whole picture and no box, as in the papers on segmentation. */
    private List<Outcome> withoutDetector(List<LabelledImage> images) throws IOException {
        if (pack.manifest().segmenter().view() != PackManifest.View.WHOLE) {
            throw new Mistake("the segmenter of " + pack.manifest().name() + " needs the detector's crop");
        }
        var analyser = new Analyser(pack.manifest(), new CandidateFinder(pack)::findWithoutDetector);
        return batch.map(images, image -> outcome(analyser, image));
    }

    /** Only the classifier is tested: it is given the true outlines, as several papers do. */
    public List<Outcome> withTrueOutlines(List<LabelledImage> images) throws IOException {
        var finder = new CandidateFinder(pack);
        return batch.map(images, image -> {
            List<Mask> outlines = image.label() == LabelledImage.Label.NORMAL ? List.of() : image.outlines();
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

    public static Outcome outcome(Analyser analyser, LabelledImage image) {
        return Outcome.of(
                image,
                analyser.analyseOnce(image.image(), true)
                        .orElseGet(() -> analyser.giveUp(image.image(), true, "it is a result, not a scan")));
    }
}

package org.sonotriage.analysis;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.imaging.Picture;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.scan.Eligibility;
import org.sonotriage.scan.Regions;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Screen;
import org.sonotriage.scan.calipers.Calipers;
import org.sonotriage.scan.place.Annotation;
import org.sonotriage.scan.place.Place;

/** What the samples of one image add up to. */
final class SampleSum {
    private final Scan scan;
    private final PackManifest pack;
    private final BiFunction<Picture, Screen, Annotation> reader;
    private final Tracks tracks;
    private final List<Annotation> annotations = new ArrayList<>();
    private Likeness likeness = Likeness.UNKNOWN;
    private int analysed;
    private int unfamiliar;
    private boolean calibrated = true;
    private boolean calipersUnexplained;
    private boolean measuredInAxilla;

    SampleSum(Scan scan, int framesHeld, PackManifest pack, BiFunction<Picture, Screen, Annotation> reader) {
        this.scan = scan;
        this.pack = pack;
        this.reader = reader;
        this.tracks = new Tracks(framesHeld);
    }

    /** For the first sample. It needs no candidates, so it need not wait for them. */
    void begin(Sampler.Sample first) {
        likeness = Likeness.of(first.frame().grey().crop(first.screen().extent()));
        readAnnotation(first);
    }

    void add(Sampler.Sample sample, List<Candidates> panes) {
        calibrated &= !sample.screen().beliesRegions();
        int followed = tracks.count();
        for (int pane = 0; pane < panes.size(); pane++) {
            follow(sample, pane, panes.get(pane));
        }
        calipersUnexplained |= panes.stream().anyMatch(Candidates::calipersUnexplained);
        // A clip may leave the axilla, and its annotation may have changed by the time that another lesion comes into
        // view.
        if (analysed++ > 0 && (isAxillaSoFar() || tracks.count() > followed)) {
            readAnnotation(sample);
        }
        unfamiliar += panes.stream().anyMatch(pane -> pack.thresholds().isUnfamiliar(pane.strangeness())) ? 1 : 0;
    }

    ImageResult result(String file, List<LeftOut> leftOut) {
        if (analysed == 0) {
            LeftOut gravest = leftOut.stream()
                    .max(Comparator.comparing(LeftOut::failed).thenComparingInt(LeftOut::frames))
                    .orElseThrow();
            return ImageResult.without(file, scan, gravest.failed() ? Status.FAILED : Status.SKIPPED, gravest.reason());
        }
        Place typed = Place.joined(annotations.stream().map(Annotation::place).toList());
        Place place = scan.source().place().joinedWith(typed);
        if (isAxillaSoFar() && place.clock() == null && place.zone() == null) {
            return ImageResult.without(file, scan.at(place), Status.SKIPPED, "annotated as axilla")
                    .withCalipersUnexplained(measuredInAxilla);
        }
        return new ImageResult(
                file,
                (calibrated ? scan.source() : scan.source().uncalibrated()).at(place),
                Eligibility.Kind.BREAST,
                Status.ANALYSED,
                null,
                tracks.score(),
                analysed,
                tracks.marks(calibrated ? scan.regions() : Regions.NONE),
                likeness,
                // A probe that is lifted for a moment does not spoil a cine.
                2 * unfamiliar >= analysed,
                leftOut,
                scan.source().frames() - scan.framesStated(),
                calipersUnexplained);
    }

    private void readAnnotation(Sampler.Sample sample) {
        annotations.add(reader.apply(sample.frame(), sample.screen()));
        measuredInAxilla |= isAxillaSoFar()
                && !Calipers.in(sample.frame(), sample.screen().extent()).isEmpty();
    }

    private boolean isAxillaSoFar() {
        return annotations.stream().allMatch(Annotation::axilla);
    }

    private void follow(Sampler.Sample sample, int pane, Candidates candidates) {
        double lesion = pack.thresholds().lesion();
        for (Candidate candidate : candidates.standing(pack)) {
            double probability = candidate.probability(pack.calibration(), lesion);
            if (candidate.isMarked(pack.calibration(), pack.thresholds())) {
                var traits = new Traits(
                        pane,
                        Look.of(sample.screen().panes().get(pane), candidate.mask()),
                        pack.calibration().trust(candidate.confidence(), lesion));
                tracks.mark(new Structure.View(sample.number(), candidate, probability, traits));
            } else {
                tracks.dismiss(probability);
            }
        }
    }
}

package org.sonotriage.training;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.analysis.terms.Descriptor;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.inference.Detector;
import org.sonotriage.inference.Preparation;
import org.sonotriage.inference.Proposal;
import org.sonotriage.inference.Tissue;
import org.sonotriage.scan.Pane;
import org.sonotriage.scan.Scan;
import org.sonotriage.scan.Screen;

/**
 * One picture as the trainer gets it. Its files are named by content, so a changed image means a new run.
 *
 * @param appearance whether a radiologist called the first lesion irregular, and circumscribed; empty without both
 * @param unseenBy the rounds of training that leave it out
 */
record Sample(
        String picture,
        String outlines,
        boolean malignant,
        List<Box> falseMarks,
        List<Boolean> appearance,
        String source,
        List<Integer> unseenBy) {
    private static final int MOST_FALSE_MARKS = 1;

    /** Beside a lesion, a box with less is no mistake worth learning from. A normal image always gives its best. */
    private static final double LEAST_FALSE_SCORE = 0.01;

    private static final double ROOM_TO_SHIFT = 1.25;

    static List<Sample> prepare(LabelledImage image, List<Integer> unseenBy, boolean cropToTissue, Path folder)
            throws IOException {
        Picture frame = image.picture();
        Picture outlines = numbered(image.outlines(), frame.bounds());
        List<Pane> panes = cropToTissue
                ? Screen.of(frame, Scan.read(image.image()).regions()).panes()
                : List.of(new Pane(frame.bounds(), frame.grey(), 1));
        List<Sample> samples = new ArrayList<>();
        for (Pane pane : panes) {
            Picture inPane = outlines.crop(pane.box());
            samples.add(new Sample(
                    save(pane.grey(), folder),
                    save(pane.upsideDown() ? inPane.flipped() : inPane, folder),
                    image.label() == LabelledImage.Label.MALIGNANT,
                    List.of(),
                    appearance(image.reading()),
                    image.source(),
                    unseenBy));
        }
        return samples;
    }

    /** With the detector's best box that touches no lesion, for the classifier to learn to turn down. */
    Sample withFalseMarks(Detector detector, Path folder) throws IOException {
        Picture truth = PictureFiles.read(folder.resolve(outlines));
        boolean normal = Arrays.equals(truth.samples(), new byte[truth.samples().length]);
        List<Box> boxes =
                detector.detect(new Tissue(PictureFiles.read(folder.resolve(picture)), 1)).proposals().stream()
                        .filter(proposal -> normal || proposal.score() >= LEAST_FALSE_SCORE)
                        .map(Proposal::box)
                        .filter(box -> Mask.where(box.intersection(truth.bounds()), (x, y) -> truth.at(x, y) > 0)
                                        .area()
                                == 0)
                        .limit(MOST_FALSE_MARKS)
                        .toList();
        return new Sample(picture, outlines, malignant, boxes, appearance, source, unseenBy);
    }

    /**
     * The crop around each lesion and false mark, through the stage's own preparation. It is wider than the stage's, at
     * the same scale, so that the trainer can still shift and zoom it.
     */
    List<Sample> filteredCrops(Recipe.Stage stage, Path folder) throws IOException {
        Picture grey = PictureFiles.read(folder.resolve(picture));
        Picture truth = PictureFiles.read(folder.resolve(outlines));
        int size = (int) Math.round(stage.size() * ROOM_TO_SHIFT);
        List<Sample> crops = new ArrayList<>();
        for (Mask lesion : lesions(truth, malignant)) {
            Box window = lesion.bounds().squareAround(stage.context() * ROOM_TO_SHIFT, 1);
            Picture cover = lesion.picture(window).resize(size, size);
            Mask scaled = Mask.where(cover.bounds(), (x, y) -> cover.at(x, y) > 127);
            crops.add(new Sample(
                    save(Preparation.apply(stage.steps(), grey.crop(window), size), folder),
                    save(numbered(List.of(scaled), cover.bounds()), folder),
                    malignant,
                    List.of(),
                    crops.isEmpty() ? appearance : List.of(),
                    source,
                    unseenBy));
        }
        var whole = new Box(0, 0, size, size);
        for (Box mark : falseMarks) {
            Box window = mark.squareAround(stage.context() * ROOM_TO_SHIFT, 1);
            crops.add(new Sample(
                    save(Preparation.apply(stage.steps(), grey.crop(window), size), folder),
                    save(numbered(List.of(), whole), folder),
                    false,
                    List.of(whole.scaled(1 / (stage.context() * ROOM_TO_SHIFT))),
                    List.of(),
                    source,
                    unseenBy));
        }
        return crops;
    }

    /** Those that the label speaks of: beside a cancer, others may be benign. */
    private static List<Mask> lesions(Picture numbered, boolean malignant) {
        return IntStream.range(0, numbered.samples().length)
                .map(i -> numbered.samples()[i] & 0xFF)
                .filter(number -> number > 0)
                .distinct()
                .sorted()
                .limit(malignant ? 1 : 255)
                .mapToObj(number -> Mask.where(numbered.bounds(), (x, y) -> numbered.at(x, y) == number))
                .toList();
    }

    private static List<Boolean> appearance(List<Term> reading) {
        return Descriptor.SHAPE.in(reading).isPresent()
                        && Descriptor.MARGIN.in(reading).isPresent()
                ? List.of(reading.contains(Term.IRREGULAR), reading.contains(Term.CIRCUMSCRIBED))
                : List.of();
    }

    private static Picture numbered(List<Mask> outlines, Box bounds) {
        var levels = new byte[(int) bounds.area()];
        for (int i = 0; i < outlines.size(); i++) {
            for (Mask.Run run : outlines.get(i).runs()) {
                Arrays.fill(levels, run.y() * bounds.width() + run.from(), run.y() * bounds.width() + run.to(), (byte)
                        (i + 1));
            }
        }
        return new Picture(bounds.width(), bounds.height(), 1, levels);
    }

    private static String save(Picture grey, Path folder) throws IOException {
        String name = "images/" + grey.width() + "-"
                + DigestUtils.sha256Hex(grey.samples()).substring(0, 24) + ".png";
        if (!Files.exists(folder.resolve(name))) {
            Path partial = Files.createTempFile(Files.createDirectories(folder.resolve("images")), "", ".partial");
            PictureFiles.writePng(grey, partial);
            Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        }
        return name;
    }
}

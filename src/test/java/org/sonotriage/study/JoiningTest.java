package org.sonotriage.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.Analyser;
import org.sonotriage.analysis.Candidate;
import org.sonotriage.analysis.Candidates;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.evaluation.datasets.LabelledImage;
import org.sonotriage.evaluation.datasets.Manifest;
import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.report.Clips;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.report.pictures.SummarySheet;
import org.sonotriage.testing.RealData;
import org.sonotriage.testing.Scans;

/** BUS-UCLM's examinations state no place, so likeness alone must join their true outlines into model-labelled lesions. */
class JoiningTest {
    private record Pair(Truth one, Truth other, boolean joined, boolean inTestFold) {
        boolean isOneLesion() {
            return one.lesion.equals(other.lesion);
        }

        boolean isSure() {
            return one.sure && other.sure;
        }
    }

    private record Truth(String lesion, boolean sure, LabelledImage image, Mask outline) {}

    @TempDir
    Path folder;

    @Test
    void mostViewsOfALesionAreJoinedFewOthersAreAndNoCancerIsJoinedToABenignLesion() throws IOException {
        List<Pair> pairs = new ArrayList<>();
        Study longest = null;
        for (List<Truth> patient : patients()) {
            List<Truth> marked = new ArrayList<>();
            Study study = examine(patient, marked);
            longest = longest == null || study.marks().size() > longest.marks().size() ? study : longest;
            List<NumberedMark> marks = study.marks();
            for (NumberedMark one : marks) {
                for (NumberedMark other : marks.subList(one.number(), marks.size())) {
                    Truth first = truthOf(one, marked);
                    pairs.add(new Pair(
                            first,
                            truthOf(other, marked),
                            study.findingOf(one).equals(study.findingOf(other)),
                            first.image.fold() == 0));
                }
            }
        }
        List<Pair> sure = pairs.stream().filter(Pair::isSure).toList();
        report("folds 1 to 4", sure.stream().filter(pair -> !pair.inTestFold).toList());
        report("fold 0", sure.stream().filter(Pair::inTestFold).toList());

        assertThat(sure).hasSizeGreaterThan(500);
        assertThat(joined(sure, true)).isGreaterThanOrEqualTo(0.6);
        assertThat(joined(sure, false)).isLessThanOrEqualTo(0.03);
        assertThat(sure).filteredOn(Pair::joined).allMatch(pair -> pair.one.image.label() == pair.other.image.label());
        Picture summary = SummarySheet.draw(longest);
        PictureFiles.writePng(
                summary, Files.createDirectories(Path.of("target/screenshots")).resolve("longest-summary.png"));
        assertThat(summary.width()).isLessThanOrEqualTo(1920);
        assertThat(summary.height()).isLessThanOrEqualTo(1080);
    }

    private static void report(String name, List<Pair> pairs) {
        long same = pairs.stream().filter(Pair::isOneLesion).count();
        System.out.printf(
                "%s: %.0f of %d pairs of one lesion are split, and %.0f of %d pairs of two are joined%n",
                name,
                same * (1 - joined(pairs, true)),
                same,
                (pairs.size() - same) * joined(pairs, false),
                pairs.size() - same);
    }

    private static double joined(List<Pair> pairs, boolean ofOneLesion) {
        return pairs.stream()
                .filter(pair -> pair.isOneLesion() == ofOneLesion)
                .mapToInt(pair -> pair.joined ? 1 : 0)
                .average()
                .orElseThrow();
    }

    private static Truth truthOf(NumberedMark mark, List<Truth> marked) {
        return marked.stream()
                .filter(truth ->
                        numberOf(truth.image) == mark.source().instanceNumber() && truth.outline.equals(mark.mask()))
                .findFirst()
                .orElseThrow();
    }

    /** The images without a lesion are there too: they set how far apart the others are. */
    private Study examine(List<Truth> patient, List<Truth> marked) throws IOException {
        Scanner scanner = Scans.scanner();
        Map<Integer, List<Truth>> byImage = patient.stream()
                .collect(Collectors.groupingBy(truth -> numberOf(truth.image), TreeMap::new, Collectors.toList()));
        List<ImageResult> images = new ArrayList<>();
        for (int number = 0; number <= numberOf(patient.getLast().image); number++) {
            List<Truth> shown = byImage.getOrDefault(number, List.of());
            if (shown.isEmpty()) {
                images.add(MarkedImages.analysed(MarkedImages.still(scanner).put(Tag.INSTANCE_NUMBER, number)));
                continue;
            }
            DataSet image =
                    scanner.capture(shown.getFirst().image.picture(), null).put(Tag.INSTANCE_NUMBER, number);
            var analyser = new Analyser(
                    Clips.pack(),
                    pane -> Candidates.of(shown.stream()
                            .filter(truth -> 2
                                            * truth.outline
                                                    .bounds()
                                                    .intersection(pane.box())
                                                    .area()
                                    > truth.outline.bounds().area())
                            .map(truth -> new Candidate(truth.outline, 1, 0, List.of()))
                            .toList()));
            images.add(analyser.analyse(Scans.write(image, folder.resolve(image.text(Tag.SOP_INSTANCE_UID))), true)
                    .orElseThrow());
            marked.addAll(shown);
        }
        return Study.of(scanner.studyUid(), images, Clips.pack().thresholds());
    }

    private static List<List<Truth>> patients() throws IOException {
        Map<String, LabelledImage> byName = Manifest.read(RealData.manifest()).stream()
                .collect(Collectors.toMap(
                        image -> image.image().getFileName().toString(), image -> image, (first, _) -> first));
        List<Truth> all = new ArrayList<>();
        List<String> rows = Files.readAllLines(Path.of("src/test/resources/bus-uclm-model-labelled-lesions.csv"));
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split(",", -1);
            LabelledImage image = byName.get(cells[0]);
            all.add(new Truth(
                    cells[2], cells[3].equals("yes"), image, image.outlines().get(Integer.parseInt(cells[1]) - 1)));
        }
        all.sort(Comparator.comparingInt(truth -> numberOf(truth.image)));
        return List.copyOf(all.stream()
                .collect(Collectors.groupingBy(truth -> truth.image.group()))
                .values());
    }

    private static int numberOf(LabelledImage image) {
        return Integer.parseInt(image.image().getFileName().toString().replaceAll("\\D", ""));
    }
}

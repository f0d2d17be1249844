package org.sonotriage.web.pages;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.sonotriage.analysis.ImageResult.Status;
import org.sonotriage.scan.place.Zone;
import org.sonotriage.worklist.StudyView;
import org.sonotriage.worklist.StudyView.CorrectionView;
import org.sonotriage.worklist.StudyView.FindingView;
import org.sonotriage.worklist.StudyView.ImageView;

/**
 * A study's pictures, in the order in which its page shows them.
 *
 * @param findingsPictured if there are more, the page lacks their pictures, those that are folded away, and the deliveries
 * @param inDoubt the images with no mark that are never folded away
 */
public record Review(
        List<Sheet> findings, List<Dismissed> dismissed, List<Tile> inDoubt, List<Tile> others, int findingsPictured) {
    private static final int VIEWS_IN_SIGHT = 4;
    private static final int FINDINGS_IN_SIGHT = 2;

    /** A finding with its views, the most suspicious first. */
    public record Sheet(FindingView finding, List<Tile> views) {
        public List<Tile> inSight() {
            return views.stream().limit(VIEWS_IN_SIGHT).toList();
        }

        /** A lazy picture is asked for only once the page has been laid out. */
        public String loading() {
            return finding.result().number() <= FINDINGS_IN_SIGHT ? "eager" : "lazy";
        }

        /** As the form takes it. */
        public String clock() {
            return Objects.toString(finding.result().clock(), "") + (finding.halfPast() ? ":30" : "");
        }

        public List<Tile> folded() {
            return views.stream().skip(VIEWS_IN_SIGHT).toList();
        }
    }

    /** A finding that a reader has taken out, with its most suspicious view. */
    public record Dismissed(CorrectionView correction, Tile tile) {}

    static Review of(StudyView study, int findingsPictured) {
        Map<String, Tile> views = new HashMap<>();
        study.images()
                .forEach(image -> image.marks().forEach(mark -> views.put(mark.key(), new Tile(image, mark, false))));
        Map<Long, ImageView> images = study.images().stream().collect(Collectors.toMap(ImageView::id, image -> image));
        List<Dismissed> dismissed = study.dismissed().stream()
                .map(each -> new Dismissed(
                        each.correction(),
                        new Tile(Objects.requireNonNull(images.get(each.image())), each.mark(), true)))
                .toList();
        Map<Boolean, List<Tile>> unmarked = study.images().stream()
                .filter(image -> image.marks().isEmpty())
                .filter(image ->
                        image.inDoubt() || study.dismissed().stream().noneMatch(each -> each.image() == image.id()))
                .collect(Collectors.partitioningBy(
                        ImageView::inDoubt,
                        Collectors.mapping(image -> new Tile(image, null, false), Collectors.toList())));
        return new Review(
                study.findings().stream()
                        .map(finding -> new Sheet(
                                finding,
                                finding.marks().stream().map(views::get).toList()))
                        .toList(),
                dismissed,
                Objects.requireNonNull(unmarked.get(true)),
                Objects.requireNonNull(unmarked.get(false)),
                findingsPictured);
    }

    public boolean isWhole() {
        return findings.size() <= findingsPictured;
    }

    public List<Zone> zones() {
        return List.of(Zone.values());
    }

    public int failed() {
        return count(inDoubt, Status.FAILED);
    }

    public int skipped() {
        return count(others, Status.SKIPPED);
    }

    /** Changes when a picture in sight would move or be another. */
    public int layout() {
        return List.of(findings.stream().map(sheet -> ids(sheet.inSight())).toList(), ids(inDoubt))
                .hashCode();
    }

    private static List<String> ids(List<Tile> tiles) {
        return tiles.stream().map(Tile::id).toList();
    }

    private static int count(List<Tile> tiles, Status status) {
        return (int)
                tiles.stream().filter(tile -> tile.image().status() == status).count();
    }
}

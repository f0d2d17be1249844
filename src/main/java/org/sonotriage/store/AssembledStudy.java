package org.sonotriage.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.store.review.Correction;
import org.sonotriage.study.Amendment;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.Study;

/**
 * A study as its stored results have it so far.
 *
 * @param study with the readers' corrections
 * @param asAnalysed without them
 * @param pack the one that made them, whose thresholds it has
 * @param rows the row of each result, by its file
 * @param corrections the latest first
 * @param keys those that have been worked out so far
 */
public record AssembledStudy(
        Study study,
        Study asAnalysed,
        Packs.KnownPack pack,
        Map<String, StoredImage> rows,
        List<Correction> corrections,
        Map<Mark, String> keys) {
    static AssembledStudy of(
            Study analysed, Packs.KnownPack pack, Map<String, StoredImage> rows, List<Correction> corrections) {
        var plain = new AssembledStudy(analysed, analysed, pack, rows, corrections, new IdentityHashMap<>());
        var amendment = new Amendment(
                finding -> plain.dismissalOf(finding).isPresent(),
                finding -> plain.placingOf(finding).map(Correction::place));
        return corrections.isEmpty() ? plain : plain.with(amendment.applyTo(analysed));
    }

    public AssembledStudy uncorrected() {
        return with(asAnalysed);
    }

    AssembledStudy with(Study amended) {
        return new AssembledStudy(amended, asAnalysed, pack, rows, corrections, keys);
    }

    public StoredImage rowOf(ImageResult image) {
        return Objects.requireNonNull(rows.get(image.file()));
    }

    public Optional<Correction> dismissalOf(Finding finding) {
        return corrections.stream()
                .filter(each -> each.dismisses(keysOf(finding)))
                .findFirst();
    }

    public Optional<Correction> placingOf(Finding finding) {
        return corrections.stream().filter(each -> each.places(keysOf(finding))).findFirst();
    }

    /** Changes with all that a reader vouches for by confirming it. */
    public String fingerprint(StudyDetails whose) {
        return DigestUtils.sha256Hex(String.join(" ", whose.patientId(), whose.patientName(), whose.accession())
                + study.priority()
                + study.tally()
                + study.impression()
                + study.findings().stream()
                        .map(finding -> finding.line() + keysOf(finding))
                        .toList());
    }

    public List<String> keysOf(Finding finding) {
        return finding.views().stream().map(this::keyOf).toList();
    }

    public Optional<NumberedMark> mark(String key) {
        return study.marks().stream().filter(mark -> keyOf(mark).equals(key)).findFirst();
    }

    /** A frozen picture that is saved again takes over the keys of the first, although it is shown in its place. */
    public String keyOf(NumberedMark mark) {
        long own = rowOf(mark.image()).id();
        return asAnalysed.repeatsOf(mark.image()).stream()
                .filter(repeat -> rowOf(repeat).id() < own)
                .sorted(Comparator.comparingLong(repeat -> rowOf(repeat).id()))
                .flatMap(repeat ->
                        repeat.marks().stream().filter(mark.mark()::isTwinOf).map(twin -> keyOf(repeat, twin)))
                .findFirst()
                .orElseGet(() -> keyOf(mark.image(), mark.mark()));
    }

    private String keyOf(ImageResult image, Mark mark) {
        return keys.computeIfAbsent(mark, _ -> digestOf(image, mark));
    }

    /** Changes with all that a reader judges: the image, the outline and the probability. */
    private static String digestOf(ImageResult image, Mark mark) {
        var judged = new StringBuilder(image.source().sopInstanceUid() + " " + mark.frame() + " " + mark.percent());
        mark.mask().runs().forEach(run -> judged.append(" " + run.y() + " " + run.from() + " " + run.to()));
        return UUID.nameUUIDFromBytes(judged.toString().getBytes(UTF_8)).toString();
    }

    /** A key for each threshold that a mark reaches, with the mark's words. The most suspicious comes first. */
    Map<String, String> raisedMarks() {
        Map<String, String> raised = new LinkedHashMap<>();
        for (NumberedMark mark : worstFirst()) {
            double probability = mark.probabilityOfMalignancy();
            String key = keyOf(mark) + " " + mark.source().side();
            String words = mark.probability() + ", on " + mark.place();
            if (probability >= pack.thresholds().medium()) {
                raised.put(key, words);
            }
            if (probability >= pack.thresholds().high()) {
                raised.put(key + " high", words);
            }
        }
        return raised;
    }

    Rating rating() {
        Optional<Finding> worst = study.findings().stream().findFirst();
        return new Rating(
                study.priority(),
                study.reason().replace('\0', ' '),
                study.score().orElse(null),
                study.tally(),
                worst.map(finding -> rowOf(finding.key().image()).id()).orElse(null),
                worst.map(Finding::probabilityOfMalignancy).orElse(null),
                worst.map(finding -> finding.size().inTenths()).orElse(null),
                worst.map(finding -> finding.sentence().where()).orElse(null));
    }

    private List<NumberedMark> worstFirst() {
        // With the dismissed ones, so that one which is restored is not taken for new.
        return asAnalysed.marks().stream()
                .sorted(Comparator.comparingDouble(mark -> -mark.probabilityOfMalignancy()))
                .toList();
    }
}

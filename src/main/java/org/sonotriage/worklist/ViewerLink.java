package org.sonotriage.worklist;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The address that opens a study in the site's viewer, with places for what names the study. */
public record ViewerLink(String template) {
    private static final Pattern PLACE = Pattern.compile("\\{([^}]*)}");
    private static final Map<String, Function<Row, String>> VALUES = Map.of(
            "studyUid", Row::studyInstanceUid,
            "accession", Row::accession,
            "patientId", row -> Objects.toString(row.patientId(), ""));

    public ViewerLink {
        if (!template.matches("(?i)(?!javascript:|data:)[a-z][a-z0-9+.-]*:\\S*\\{\\S*")
                || !PLACE.matcher(template).results().allMatch(place -> VALUES.containsKey(place.group(1)))) {
            throw new IllegalArgumentException(
                    "viewer-url must be a whole address with {studyUid}, {accession} or {patientId} in it");
        }
    }

    /** Empty if the study lacks a value: a viewer asked for no accession number may open anybody. */
    public Optional<String> to(Row row) {
        Function<String, String> value =
                name -> Objects.requireNonNull(VALUES.get(name)).apply(row);
        if (PLACE.matcher(template)
                .results()
                .anyMatch(place -> value.apply(place.group(1)).isEmpty())) {
            return Optional.empty();
        }
        return Optional.of(PLACE.matcher(template)
                .replaceAll(place ->
                        URLEncoder.encode(value.apply(place.group(1)), UTF_8).replace("+", "%20")));
    }
}

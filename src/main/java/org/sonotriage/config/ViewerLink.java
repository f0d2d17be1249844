package org.sonotriage.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;

/** The address that opens a study in the site's viewer, with places for what names the study. */
public record ViewerLink(String template) {
    private static final Pattern PLACE = Pattern.compile("\\{([^}]*)}");
    private static final Set<String> NAMES = Set.of("studyUid", "accession", "patientId");

    public ViewerLink {
        if (!template.matches("(?i)(?!javascript:|data:)[a-z][a-z0-9+.-]*:\\S*\\{\\S*")
                || !PLACE.matcher(template).results().allMatch(place -> NAMES.contains(place.group(1)))) {
            throw new IllegalArgumentException(
                    "it must be a whole address with {studyUid}, {accession} or {patientId} in it");
        }
    }

    /** Empty if the study lacks a value: a viewer asked for no accession number may open anybody. */
    public Optional<String> to(String studyUid, String accession, String patientId) {
        Map<String, String> values = Map.of("studyUid", studyUid, "accession", accession, "patientId", patientId);
        Function<String, String> value = name -> Objects.requireNonNull(values.get(name));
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

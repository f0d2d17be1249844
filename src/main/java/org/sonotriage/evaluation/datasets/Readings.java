package org.sonotriage.evaluation.datasets;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.sonotriage.analysis.terms.Descriptor;
import org.sonotriage.analysis.terms.Term;

/** A radiologist's BI-RADS terms, in a table's columns. */
record Readings(Map<String, Descriptor> columns) {
    /** With the name in BrEaST's workbook. */
    private static final Map<String, Descriptor> COLUMNS = Map.of(
            "shape", Descriptor.SHAPE,
            "orientation", Descriptor.ORIENTATION,
            "margin", Descriptor.MARGIN,
            "posterior", Descriptor.POSTERIOR_FEATURES,
            "posterior_features", Descriptor.POSTERIOR_FEATURES);

    private static final Set<String> NO_READING = Set.of("", "not applicable", "not available", "n a", "na");
    private static final String KINDS_OF_MARGIN =
            "^(not circumscribed )?((indistinct|angular|microlobulated|spiculated)( and)? ?)+$";

    /** A column without any term is about something else, such as the probe's orientation or a surgical margin. */
    static Readings of(List<ManifestRow> rows) {
        Map<String, Descriptor> columns = new TreeMap<>();
        for (ManifestRow row : rows) {
            for (var column : COLUMNS.entrySet()) {
                if (term(column.getValue(), words(row.cell(column.getKey()))).isPresent()) {
                    columns.put(column.getKey(), column.getValue());
                }
            }
        }
        return new Readings(columns);
    }

    List<Term> in(ManifestRow row) {
        var terms = new TreeSet<Term>();
        for (var column : columns.entrySet()) {
            String cell = row.cell(column.getKey());
            if (!NO_READING.contains(words(cell))) {
                terms.add(term(column.getValue(), words(cell))
                        .orElseThrow(() -> row.fault(column.getKey() + " '" + cell + "' is not one of "
                                + termsOf(column.getValue()).map(Readings::name).toList())));
            }
        }
        return List.copyOf(terms);
    }

    private static String words(String cell) {
        return cell.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]+", " ").strip();
    }

    private static Optional<Term> term(Descriptor descriptor, String words) {
        String said = words.equals("no") ? "none" : words.replaceFirst(KINDS_OF_MARGIN, "not circumscribed");
        return termsOf(descriptor)
                .filter(term -> said.equals(name(term)) || said.equals(term.words()))
                .findFirst();
    }

    private static Stream<Term> termsOf(Descriptor descriptor) {
        return Stream.of(Term.values()).filter(term -> term.descriptor() == descriptor);
    }

    private static String name(Term term) {
        return words(term.name());
    }
}

package org.sonotriage.report;

import java.util.ArrayList;
import java.util.List;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.study.Mark;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;

/** What a radiologist reads. None of it may sound like an all-clear. */
public final class Wording {
    static final String LIMITS = ResultsJson.NOTICE + " The absence of a mark does not rule out cancer."
            + " Several marks may show one lesion. Lymph nodes and implants are outside what was validated.";

    private Wording() {}

    /** At most 64 characters, and the one line that every PACS shows. */
    static String seriesDescription(String what, Study study, int revision) {
        return "%.64s"
                .formatted("Research AI" + what + ": " + headline(study) + (revision > 1 ? ", rev " + revision : ""));
    }

    public static String headline(Study study) {
        String outcome =
                switch (study.priority()) {
                    case HIGH, MEDIUM -> study.priority() + " priority";
                    case UNASSESSED -> study.score().isEmpty() ? "NOT ASSESSED" : "INCOMPLETE";
                    case ROUTINE -> study.marks().isEmpty() ? "no finding" : "low suspicion";
                    case NOT_APPLICABLE -> "not applicable";
                };
        return outcome + ", " + study.tally();
    }

    public static String unfamiliar(String image) {
        return "Unfamiliar: " + image + " is unlike those that the model learned from, so its result may be wrong";
    }

    static String summary(Study study) {
        return "Priority " + study.priority() + ", " + study.tally() + " images. " + study.reason();
    }

    /** Each mark, then each image that was left out, with why. */
    static List<String> details(Study study) {
        List<String> lines =
                new ArrayList<>(study.marks().stream().map(Wording::described).toList());
        for (ImageResult image : study.images()) {
            if (image.unfamiliar()) {
                lines.add(unfamiliar(Mark.nameOf(image.source())));
            }
            if (!image.isAnalysed()) {
                lines.add(image.status() + ", " + Mark.nameOf(image.source()) + ": " + image.reason());
            } else if (image.framesAnalysed() < image.source().frames()) {
                lines.add("Sampled: " + image.framesAnalysed() + " of the "
                        + image.source().frames() + " frames of " + Mark.nameOf(image.source()));
            }
        }
        for (Study.Entry entry : study.entries()) {
            ImageResult original = entry.repeatOf();
            if (original != null) {
                lines.add("Counted once: " + Mark.nameOf(entry.image().source()) + " repeats "
                        + Mark.nameOf(original.source()));
            }
        }
        study.conflicts().forEach(conflict -> lines.add("Conflict: " + conflict));
        return lines;
    }

    private static String described(Mark mark) {
        return mark.description().isEmpty() ? mark.sentence() : mark.sentence() + "; " + mark.description();
    }
}

package org.sonotriage.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.LeftOut;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.ResultsJson;
import org.sonotriage.study.Study;

/** What a radiologist reads. None of it may sound like an all-clear. */
public final class Wording {
    public static final String LIMITS = ResultsJson.NOTICE + " The absence of a mark does not rule out cancer."
            + " One lesion may be listed twice, or two as one. Lymph nodes and implants are outside what was validated.";

    private Wording() {}

    /**
     * At most 64 characters, and the one line that every PACS shows. Lists cut it short, so a picture's kind comes first,
     * and the report's revision. The report is the one without a kind.
     */
    public static String seriesDescription(String kind, Study study, int revision) {
        String words = "Research AI: " + headline(study);
        if (kind.isEmpty()) {
            return StringUtils.left(revision > 1 ? "Rev " + revision + ", " + words : words, 64);
        }
        String suffix = revision > 1 ? ", rev " + revision : "";
        return StringUtils.left(kind + ", " + words, 64 - suffix.length()) + suffix;
    }

    public static String headline(Study study) {
        String outcome = switch (study.priority()) {
            case HIGH, MEDIUM -> study.priority() + " priority";
            case UNASSESSED -> study.score().isEmpty() ? "NOT ASSESSED" : "INCOMPLETE";
            case ROUTINE -> whyRoutine(study);
            case NOT_APPLICABLE -> "not applicable";
        };
        return outcome + ", " + study.tally();
    }

    private static String whyRoutine(Study study) {
        if (!study.marks().isEmpty()) {
            return "marked, not raised";
        }
        return study.dismissed().isEmpty() ? "no finding" : "finding dismissed";
    }

    public static String unfamiliar(String image) {
        return "Unfamiliar: " + image + " is unlike those that the model learned from, so its result may be wrong";
    }

    /** What became of the frames of a clip that was analysed. Each is counted once. */
    public static String frames(ImageResult clip) {
        List<String> parts = new ArrayList<>();
        parts.add(clip.framesAnalysed() + " of " + clip.source().frames() + " frames analysed");
        if (clip.framesBetweenSamples() > 0) {
            parts.add(clip.framesBetweenSamples() + " between samples");
        }
        for (LeftOut some : clip.framesLeftOut()) {
            parts.add(some.frames() + (some.failed() ? " could not be read (" : " left out (") + some.reason() + ")");
        }
        if (clip.framesUnstated() > 0) {
            parts.add("its header states only " + clip.framesStated()
                    + ", so a viewer may not show the later frames or their marks");
        }
        return (clip.isIncomplete() ? "INCOMPLETE: " : "") + String.join("; ", parts);
    }

    public static String summary(Study study) {
        return "Priority " + study.priority() + ", " + study.tally("images") + ". " + study.reason();
    }

    /** Each finding, worst first, then each image that was left out, with why. */
    public static List<String> details(Study study) {
        List<String> lines = new ArrayList<>(study.findings().stream()
                .map(finding -> described(finding, study))
                .toList());
        study.findings().stream()
                .filter(Finding::corrected)
                .forEach(finding -> lines.add("Corrected: a reader gave the place of " + finding.label()
                        + ", and its images may state another"));
        for (ImageResult image : study.images()) {
            if (image.unfamiliar()) {
                lines.add(unfamiliar(image.source().name()));
            }
            if (image.calipersUnexplained()) {
                lines.add("Not outlined: " + image.source().name()
                        + " has calipers on something that could not be outlined");
            }
            if (!image.isAnalysed()) {
                lines.add(image.status() + ", " + image.source().name() + ": " + image.reason());
            } else if (image.framesAnalysed() < image.source().frames() || image.framesUnstated() > 0) {
                lines.add("Clip, " + image.source().name() + ": " + frames(image));
            }
        }
        for (Study.Entry entry : study.entries()) {
            ImageResult original = entry.repeatOf();
            if (original != null) {
                lines.add("Counted once: " + entry.image().source().name() + " repeats "
                        + original.source().name());
            }
        }
        study.conflicts().forEach(conflict -> lines.add("Conflict: " + conflict));
        return lines;
    }

    /** Briefly, if it raises nothing. */
    public static String described(Finding finding, Study study) {
        String views = finding.views().stream().map(NumberedMark::view).collect(Collectors.joining("; "));
        return (finding.isRaised(study.thresholds()) ? finding.line() : finding.briefLine() + ".") + " Seen on " + views
                + ".";
    }
}

package org.sonotriage.study;

import org.sonotriage.analysis.ImageResult.Status;

/** Why a study has its priority, in a sentence. It quotes no header, and never sounds like an all-clear. */
final class Reason {
    private Reason() {}

    static String of(Study study) {
        String reason = sentence(study);
        return study.priority().isRaised() && !study.unfamiliar().isEmpty()
                ? reason.replaceFirst("\\.$", "; " + unfamiliar(study) + ".")
                : reason;
    }

    private static String sentence(Study study) {
        long suspicious = study.evidence().suspicious(study.thresholds());
        return switch (study.priority()) {
            case HIGH -> suspicion(study, suspicious) + ".";
            case MEDIUM ->
                suspicious == 0
                        ? "A mark cannot be called benign with confidence " + probability(study, 1) + "."
                        : suspicion(study, suspicious) + ", but not enough for HIGH among "
                                + study.evidence().pictures() + " images.";
            case UNASSESSED -> "This study could not be assessed" + gap(study) + ".";
            case ROUTINE ->
                study.marks().isEmpty()
                        ? "No finding was marked."
                        : "No mark reached the threshold for a raised priority.";
            case NOT_APPLICABLE ->
                study.images().isEmpty()
                        ? "This study holds no ultrasound image: send only ultrasound to Sonotriage."
                        : "This study was left out: " + study.images().get(0).reason() + ".";
        };
    }

    private static String suspicion(Study study, long images) {
        return (images == 1 ? "One image is" : images + " images are") + " suspicious " + probability(study, images);
    }

    private static String probability(Study study, long images) {
        return "(probability of malignancy " + (images > 1 ? "up to " : "")
                + Mark.inWords(study.score().orElseThrow()) + ")";
    }

    private static String gap(Study study) {
        if (study.score().isEmpty()) {
            return ": no image was analysed";
        }
        long failed = study.count(Status.FAILED);
        if (failed > 0) {
            return " in full: " + (failed == 1 ? "one image" : failed + " images") + " could not be analysed";
        }
        return " in full: " + (study.unfamiliar().isEmpty() ? study.conflicts().get(0) : unfamiliar(study));
    }

    private static String unfamiliar(Study study) {
        int images = study.unfamiliar().size();
        return (images == 1 ? "one image is" : images + " images are") + " unlike those that the model learned from";
    }
}

package org.sonotriage.study;

import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.analysis.Term;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Source;

/** A mark with its image and its number in the study. Several may show one lesion, so they are never counted as lesions. */
public record NumberedMark(int number, ImageResult image, Mark mark, boolean canBeReferenced) {

    public Source source() {
        return image.source();
    }

    public boolean isOn(ImageResult other) {
        return image.file().equals(other.file());
    }

    public int frame() {
        return mark.frame();
    }

    public Mask mask() {
        return mark.mask();
    }

    public double probabilityOfMalignancy() {
        return mark.probabilityOfMalignancy();
    }

    public @Nullable Measurements measurements() {
        return mark.measurements();
    }

    public String label() {
        return "Mark " + number;
    }

    public String place() {
        return source().name() + (source().isCine() ? " frame " + mark.frame() : "") + ", "
                + source().side().words();
    }

    public double percent() {
        return mark.percent();
    }

    public String probability() {
        return Mark.inWords(mark.probabilityOfMalignancy());
    }

    public String size() {
        Measurements size = mark.measurements();
        return size == null
                ? "not measured (no trustworthy scale)"
                : String.format(Locale.ROOT, "%.1f x %.1f mm", size.longAxisMm(), size.shortAxisMm());
    }

    /** Its BI-RADS terms, or nothing. */
    public String description() {
        return mark.description().stream().map(Term::words).collect(Collectors.joining(", "));
    }

    public String probabilityAndSize() {
        return "probability of malignancy " + probability() + ", " + size();
    }

    public String sentence() {
        return label() + " on " + place() + ": " + probabilityAndSize();
    }
}

package org.sonotriage.study;

import java.util.Locale;
import java.util.stream.Collectors;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Lesion;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.analysis.Term;
import org.sonotriage.scan.Source;

/** A lesion as seen on one image. Several marks may show one lesion, so marks are never counted as lesions. */
public record Mark(int number, ImageResult image, Lesion lesion, boolean canBeReferenced) {

    public static String nameOf(Source source) {
        String image = source.instanceNumber() == Source.UNNUMBERED
                ? "an unnumbered image"
                : "image " + source.instanceNumber();
        return source.seriesNumber() == Source.UNNUMBERED ? image : "series " + source.seriesNumber() + " " + image;
    }

    public Source source() {
        return image.source();
    }

    public String label() {
        return "Mark " + number;
    }

    public String place() {
        return nameOf(source()) + (source().isCine() ? " frame " + lesion.frame() : "") + ", "
                + source().side().words();
    }

    public double percent() {
        return percent(lesion.probabilityOfMalignancy());
    }

    private static double percent(double probability) {
        return Math.round(probability * 1000) / 10.0;
    }

    public String probability() {
        return inWords(lesion.probabilityOfMalignancy());
    }

    /** Never 0% or 100%: the model knows neither. */
    public static String inWords(double probability) {
        double percent = percent(probability);
        return percent < 1 ? "<1%" : percent > 99 ? ">99%" : Math.round(percent) + "%";
    }

    public String size() {
        Measurements size = lesion.measurements();
        return size == null
                ? "not measured (no trustworthy scale)"
                : String.format(Locale.ROOT, "%.1f x %.1f mm", size.longAxisMm(), size.shortAxisMm());
    }

    /** Its BI-RADS terms, or nothing. */
    public String description() {
        return lesion.description().stream().map(Term::words).collect(Collectors.joining(", "));
    }

    public String finding() {
        return "probability of malignancy " + probability() + ", " + size();
    }

    public String sentence() {
        return label() + " on " + place() + ": " + finding();
    }
}

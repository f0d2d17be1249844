package org.sonotriage.study;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.analysis.terms.Term;
import org.sonotriage.imaging.Mask;
import org.sonotriage.scan.Source;
import org.sonotriage.scan.place.Plane;

/** A mark with its image and its number in the study. It is one view of a {@link Finding}. */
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

    boolean isAtRightAnglesTo(NumberedMark other) {
        Plane mine = source().place().plane();
        Plane theirs = other.source().place().plane();
        return mine != null && theirs != null && mine.isAtRightAnglesTo(theirs);
    }

    /** The most suspicious on its image. */
    boolean isMain() {
        return image.marks().getFirst().equals(mark);
    }

    int pane() {
        return mark.traits() == null ? 0 : mark.traits().pane();
    }

    double trust() {
        return mark.traits() == null ? 1 : mark.traits().trust();
    }

    /** Its image, as a viewer lists it, and its plane. */
    public String view() {
        Plane plane = source().place().plane();
        return source().name()
                + (source().isCine() ? " frame " + mark.frame() : "")
                + (plane == null ? "" : ", " + plane.words());
    }

    public String place() {
        return view() + ", " + source().place().sideInWords();
    }

    public String probability() {
        return Mark.inWords(mark.probabilityOfMalignancy());
    }

    public String size() {
        return Size.of(List.of(this)).inTenths();
    }

    /** Its BI-RADS terms, or nothing. */
    public String description() {
        return mark.description().stream().map(Term::words).collect(Collectors.joining(", "));
    }
}

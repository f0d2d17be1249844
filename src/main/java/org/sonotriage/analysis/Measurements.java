package org.sonotriage.analysis;

import org.sonotriage.imaging.Mask;
import org.sonotriage.imaging.Outline;
import org.sonotriage.scan.Spacing;

/** A lesion's size, to a tenth of a millimetre. Only a calibrated image has any. */
public record Measurements(
        Outline.Axis longAxis, Outline.Axis shortAxis, double longAxisMm, double shortAxisMm, double areaMm2) {
    public static Measurements of(Mask lesion, Spacing spacing) {
        var outline = new Outline(lesion);
        Outline.Axis longAxis = outline.longAxis(spacing.aspect());
        Outline.Axis shortAxis = outline.shortAxis(spacing.aspect());
        return new Measurements(
                longAxis,
                shortAxis,
                millimetres(longAxis, spacing),
                millimetres(shortAxis, spacing),
                tenths(lesion.area() * spacing.widthMm() * spacing.heightMm()));
    }

    /** The axis that lies closer to the skin's line, which is the one that a second plane adds. */
    public double acrossMm() {
        return steepness(longAxis) <= 1 ? longAxisMm : shortAxisMm;
    }

    /** The other axis. */
    public double downMm() {
        return steepness(longAxis) <= 1 ? shortAxisMm : longAxisMm;
    }

    private static double steepness(Outline.Axis axis) {
        return Math.abs(
                (axis.to().y() - axis.from().y()) / (axis.to().x() - axis.from().x()));
    }

    public static double millimetres(Outline.Axis axis, Spacing spacing) {
        return tenths(axis.length(spacing.widthMm(), spacing.heightMm()));
    }

    private static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }
}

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

    public static double millimetres(Outline.Axis axis, Spacing spacing) {
        return tenths(axis.length(spacing.widthMm(), spacing.heightMm()));
    }

    private static double tenths(double value) {
        return Math.round(value * 10) / 10.0;
    }
}

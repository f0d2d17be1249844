package org.sonotriage.scan;

/** The size of a pixel in the body. */
public record Spacing(double widthMm, double heightMm) {
    public double aspect() {
        return heightMm / widthMm;
    }
}

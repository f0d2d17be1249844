package org.sonotriage.imaging;

/** In pixels, with 0,0 at the top left corner of the first pixel. */
public record Point(double x, double y) {}

package org.sonotriage.scan;

import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Picture;

/**
 * One ultrasound picture on a screen.
 *
 * @param box where it is in the frame
 * @param grey its pixels
 * @param pixelAspect a pixel's height over its width
 */
public record Pane(Box box, Picture grey, double pixelAspect) {}

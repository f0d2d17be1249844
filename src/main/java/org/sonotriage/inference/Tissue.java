package org.sonotriage.inference;

import org.sonotriage.imaging.Picture;

/**
 * What the networks may see of an image.
 *
 * @param pixelAspect a pixel's height over its width
 */
public record Tissue(Picture grey, double pixelAspect) {}

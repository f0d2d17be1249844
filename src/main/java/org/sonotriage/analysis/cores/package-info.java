/** Spreads images, and the frames of one image, over the machine. */
package org.sonotriage.analysis.cores;

/** Fits a pack's calibration and thresholds to labelled images. */
package org.sonotriage.evaluation.calibration;

/** Labelled sets, figures of accuracy and calibration. */
package org.sonotriage.evaluation;

/** Labelled sets: manifests, the public downloads, and the truth about each image. */
package org.sonotriage.evaluation.datasets;

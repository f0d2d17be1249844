/** What the product makes of labelled images, as figures with their intervals. */
package org.sonotriage.evaluation.metrics;

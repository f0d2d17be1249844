/** Timing the product, and its yardsticks, on the same studies. */
package org.sonotriage.bench;

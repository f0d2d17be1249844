/** A scan to its findings. */
package org.sonotriage.analysis;

/** A scan to its marks. */
package org.sonotriage.analysis;

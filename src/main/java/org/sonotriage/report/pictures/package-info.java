/** Marks drawn into their images. */
package org.sonotriage.report.pictures;

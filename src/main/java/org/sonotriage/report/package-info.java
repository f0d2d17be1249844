/** Findings to DICOM results. */
package org.sonotriage.report;

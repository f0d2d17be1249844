/** A study to its DICOM results. */
package org.sonotriage.report.dicom;

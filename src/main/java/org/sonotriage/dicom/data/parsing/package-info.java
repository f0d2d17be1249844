/** Bytes to data sets: what a file holds, however sloppily it is framed. */
package org.sonotriage.dicom.data.parsing;

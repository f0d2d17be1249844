/** Pixel data to frames. */
package org.sonotriage.dicom.pixel;

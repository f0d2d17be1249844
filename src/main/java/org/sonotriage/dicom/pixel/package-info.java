/** Frames as a viewer shows them, and pixel data without its compression. */
package org.sonotriage.dicom.pixel;

/** Pictures, masks and outlines. No DICOM. */
package org.sonotriage.imaging;

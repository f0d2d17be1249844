/** Stored samples: how the header describes them, and what they show of themselves. */
package org.sonotriage.dicom.pixel.samples;

/** Pixel data to stored samples: a decoder for each kind of compression. */
package org.sonotriage.dicom.pixel.codec;

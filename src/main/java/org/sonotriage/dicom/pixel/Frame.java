package org.sonotriage.dicom.pixel;

/** One frame as a viewer would show it: 8-bit grey, or 8-bit interleaved RGB. */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
public record Frame(int columns, int rows, int samplesPerPixel, byte[] samples) {}

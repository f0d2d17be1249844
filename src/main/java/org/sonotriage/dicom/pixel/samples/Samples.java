package org.sonotriage.dicom.pixel.samples;

/**
 * One decoded frame before rendering: interleaved, little endian, every pixel with all its samples.
 *
 * @param photometric what the decoder made of them, which need not be what the header says
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
public record Samples(byte[] bytes, int bytesPerSample, Photometric photometric) {
    public int count() {
        return bytes.length / bytesPerSample;
    }

    public int get(int index) {
        return bytesPerSample == 1
                ? bytes[index] & 0xFF
                : (bytes[2 * index] & 0xFF) | (bytes[2 * index + 1] & 0xFF) << 8;
    }
}

package org.sonotriage.dicom.pixel.codec;

import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.Samples;

/** One way of coding pixel data. */
public interface Decoder extends AutoCloseable {
    /** Frames are counted from 0 and asked for in rising order, perhaps with gaps. One that fails spoils no other. */
    Samples decode(int frame) throws DicomException;

    /** How many frames the data holds, damaged ones too, whatever the header states. */
    int held() throws DicomException;

    @Override
    default void close() {}

    static DicomException endsAfter(int frames) {
        return new DicomException("the pixel data is truncated: it holds "
                + (frames == 0 ? "no whole frame" : frames == 1 ? "only 1 frame" : "only " + frames + " frames"));
    }
}

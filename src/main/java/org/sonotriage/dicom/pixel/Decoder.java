package org.sonotriage.dicom.pixel;

import org.sonotriage.dicom.data.DicomException;

/** One way of coding pixel data. */
interface Decoder extends AutoCloseable {
    /** Frames are counted from 0 and asked for in rising order, perhaps with gaps. */
    Samples decode(int frame) throws DicomException;

    @Override
    default void close() {}
}

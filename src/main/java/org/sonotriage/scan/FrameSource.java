package org.sonotriage.scan;

import java.io.IOException;
import java.util.OptionalInt;
import org.sonotriage.imaging.Picture;

/** The frames of a scan, numbered from 1 and read in rising order. */
public interface FrameSource extends AutoCloseable {
    /** A frame that is damaged or missing fails alone: later ones can still be read. */
    Picture read(int number) throws IOException;

    /** How many frames there really are, damaged ones too, where that may differ from what is stated. */
    default OptionalInt held() throws IOException {
        return OptionalInt.empty();
    }

    @Override
    default void close() {}
}

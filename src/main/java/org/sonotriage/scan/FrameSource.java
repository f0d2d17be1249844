package org.sonotriage.scan;

import java.io.IOException;
import org.sonotriage.imaging.Picture;

/** The frames of a scan, numbered from 1 and read in rising order. */
public interface FrameSource extends AutoCloseable {
    Picture read(int number) throws IOException;

    @Override
    default void close() {}
}

package org.sonotriage.dicom.data;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.function.Predicate;

/**
 * A look at the start of a data set that is still on the wire.
 *
 * @param header what could be read of that start
 * @param ended there was no more to read
 * @param dataSet all of it, from its first byte
 */
public record Preview(DataSet header, boolean ended, InputStream dataSet) {
    private static final int LEAST_BYTES = 1 << 16;
    private static final int MOST_BYTES = 16 << 20;

    /** Reads on until the header tells enough, or to the end or its limit. */
    public static Preview until(Predicate<DataSet> enough, TransferSyntax syntax, InputStream dataSet)
            throws IOException {
        var seen = new ByteArrayOutputStream();
        for (int size = LEAST_BYTES; ; size *= 4) {
            seen.writeBytes(dataSet.readNBytes(size - seen.size()));
            byte[] start = seen.toByteArray();
            DataSet header = readablePart(start, syntax);
            boolean ended = start.length < size;
            if (ended || enough.test(header) || size >= MOST_BYTES) {
                return new Preview(header, ended, new SequenceInputStream(new ByteArrayInputStream(start), dataSet));
            }
        }
    }

    private static DataSet readablePart(byte[] start, TransferSyntax syntax) {
        try {
            return DicomFile.read(syntax, ByteBuffer.wrap(start)).dataSet();
        } catch (DicomException e) {
            return DamagedDataException.readablePart(e);
        }
    }
}

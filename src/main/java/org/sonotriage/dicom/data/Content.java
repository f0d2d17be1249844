package org.sonotriage.dicom.data;

import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;

/** Bytes that can be read once. Their number is known beforehand, though they may be made only as they are read. */
public record Content(long length, InputStream bytes) implements Closeable {
    public static Content of(ByteBuffer bytes) {
        return new Content(bytes.remaining(), new ByteBufferBackedInputStream(bytes.slice()));
    }

    public static Content of(byte[] bytes) {
        return of(ByteBuffer.wrap(bytes));
    }

    public static Content joining(List<Content> parts) {
        return new Content(
                parts.stream().mapToLong(Content::length).sum(),
                new SequenceInputStream(Collections.enumeration(
                        parts.stream().map(Content::bytes).toList())));
    }

    @Override
    public void close() throws IOException {
        bytes.close();
    }
}

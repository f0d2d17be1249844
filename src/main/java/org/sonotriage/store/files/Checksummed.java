package org.sonotriage.store.files;

import java.io.FilterInputStream;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;

/**
 * Sums up what is read, to tell a damaged file, or a resend among one study's images. Two CRCs make 64 bits at the
 * speed of memory, where SHA-256 takes many processors longer than all the rest of intake.
 */
final class Checksummed extends FilterInputStream {
    private final Checksum first = new CRC32();
    private final Checksum second = new CRC32C();

    Checksummed(InputStream content) {
        super(content);
        in = new CheckedInputStream(new CheckedInputStream(content, first), second);
    }

    String checksum() {
        return HexFormat.of().toHexDigits(first.getValue() << Integer.SIZE | second.getValue());
    }
}

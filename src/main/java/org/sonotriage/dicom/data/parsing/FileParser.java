package org.sonotriage.dicom.data.parsing;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.DicomFile.Head;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;

/** Takes a file apart (PS3.10 7): the work behind {@link DicomFile}'s ways to read. */
public final class FileParser {
    private static final int GROUP_LENGTH_END = DicomFile.PREAMBLE + 4 + 12;

    /** Above this a file is mapped, so that a long cine takes no heap. */
    private static final int READ_WHOLE_BYTES = 16 << 20;

    /** Enough of a file that cannot be read whole to tell whose it is. */
    private static final int HEADER_BYTES = 1 << 20;

    private interface Reading {
        DataSet read() throws DicomException;
    }

    private FileParser() {}

    public static DicomFile read(Path file) throws IOException {
        return read(file, READ_WHOLE_BYTES);
    }

    public static DicomFile map(Path file) throws IOException {
        return read(file, 0);
    }

    private static DicomFile read(Path file, int mostCopied) throws IOException {
        long size = Files.size(file);
        if (size > Limits.OBJECT_BYTES) {
            try (var in = Files.newInputStream(file)) {
                ByteBuffer start = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
                throw refusal(
                        "the file is larger than the limit of 2 GiB",
                        () -> read(start).dataSet());
            }
        }
        if (size <= mostCopied) {
            return read(ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        try (var channel = FileChannel.open(file)) {
            return read(channel.map(FileChannel.MapMode.READ_ONLY, 0, size));
        }
    }

    public static DicomFile read(ByteBuffer content) throws DicomException {
        ByteBuffer file = content.slice();
        FileMeta meta = FileMeta.read(file);
        try {
            DicomFile read = read(meta, file);
            meta.identify(read.dataSet());
            return read;
        } catch (DamagedDataException e) {
            meta.identify(DamagedDataException.readablePart(e));
            throw e;
        }
    }

    public static DicomFile read(TransferSyntax syntax, ByteBuffer in) throws DicomException {
        if (syntax != TransferSyntax.DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN) {
            return DataSetReader.readFile(in, syntax);
        }
        var start = new Cursor(in, syntax.byteOrder());
        if (start.nextTag() >>> 16 != 8 || ElementHead.runAt(start, 0, 0, -1) < ElementHead.SURE) {
            return DataSetReader.readFile(inflate(in), syntax);
        }
        DicomFile plain = DataSetReader.readFile(in, TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN);
        return new DicomFile(plain.syntax(), plain.dataSet(), plain.framing().orWorse(Framing.MENDED));
    }

    public static Head readHead(InputStream in) throws IOException {
        in.mark(Limits.FILE_META_BYTES);
        ByteBuffer start = in.markSupported() ? ByteBuffer.wrap(in.readNBytes(Limits.FILE_META_BYTES)) : statedHead(in);
        FileMeta meta = FileMeta.read(start);
        if (meta.length() == Limits.FILE_META_BYTES) {
            throw new DicomException(
                    "the file meta information is past the limit of " + (Limits.FILE_META_BYTES >> 10) + " KiB");
        }
        if (in.markSupported()) {
            in.reset();
            in.skipNBytes(meta.length());
        } else if (meta.length() != start.limit()) {
            throw new DicomException("the file meta information is not as long as its group length says");
        }
        TransferSyntax syntax = meta.syntax(start);
        DataSet uids = meta.identify(new DataSet());
        if (!uids.has(Tag.SOP_CLASS_UID) || !uids.has(Tag.SOP_INSTANCE_UID)) {
            uids = meta.identify(
                    readablePart(() -> read(syntax, meta.dataSetIn(start)).dataSet()));
        }
        return new Head(uids.text(Tag.SOP_CLASS_UID), uids.text(Tag.SOP_INSTANCE_UID), syntax);
    }

    private static DicomFile read(FileMeta meta, ByteBuffer file) throws DicomException {
        ByteBuffer dataSet = meta.dataSetIn(file);
        TransferSyntax syntax = meta.syntax(file);
        if (!syntax.isReadable()) {
            // Compressed syntaxes are all explicit little endian, so the header still tells whose study this is.
            throw refusal(
                    syntax + " is not supported",
                    () -> DataSetReader.read(dataSet, TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN));
        }
        if (!dataSet.hasRemaining()) {
            throw new DicomException("the data is truncated: it ends before the data set");
        }
        return read(syntax, dataSet);
    }

    private static ByteBuffer statedHead(InputStream in) throws IOException {
        byte[] start = in.readNBytes(GROUP_LENGTH_END);
        int length = FileMeta.read(ByteBuffer.wrap(start)).group().integer(Tag.FILE_META_INFORMATION_GROUP_LENGTH, -1);
        if (length < 0 || length > Limits.FILE_META_BYTES) {
            throw new DicomException("the file meta information has no usable group length");
        }
        byte[] group = in.readNBytes(length);
        if (group.length < length) {
            throw new DicomException("the data is truncated: it ends within the file meta information");
        }
        return ByteBuffer.allocate(start.length + length).put(start).put(group).flip();
    }

    /** Two passes: the first only counts, so that a bomb is refused before memory is taken. */
    private static ByteBuffer inflate(ByteBuffer deflated) throws DicomException {
        var inflater = new Inflater(true);
        var start = ByteBuffer.allocate(HEADER_BYTES);
        Reading header = () -> DataSetReader.read(start.flip(), TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN);
        try {
            inflater.setInput(deflated.slice());
            inflater.inflate(start);
            var discarded = new byte[1 << 16];
            while (inflater.inflate(discarded) > 0) {
                if (inflater.getBytesWritten() > Limits.INFLATED_BYTES) {
                    throw refusal(
                            "the data set inflates past the limit of " + (Limits.INFLATED_BYTES >> 20) + " MiB",
                            header);
                }
            }
            var inflated = ByteBuffer.allocate((int) inflater.getBytesWritten());
            inflater.reset();
            inflater.setInput(deflated.slice());
            inflater.inflate(inflated);
            return inflated.flip();
        } catch (DataFormatException e) {
            throw refusal("the deflated data set is damaged", header);
        } finally {
            inflater.end();
        }
    }

    /** With what can be read of the header: the study must learn that one of its images failed. */
    private static DicomException refusal(String why, Reading header) {
        return new DamagedDataException(new DicomException(why), readablePart(header));
    }

    private static DataSet readablePart(Reading reading) {
        try {
            return reading.read();
        } catch (DicomException e) {
            return DamagedDataException.readablePart(e);
        }
    }
}

package org.sonotriage.dicom.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;

/** A data set with its transfer syntax, as a PS3.10 file holds them. */
public record DicomFile(TransferSyntax syntax, DataSet dataSet, Framing framing) {
    private static final int PREAMBLE = 128;
    private static final int GROUP_LENGTH_BYTES = 12;
    private static final ByteBuffer PREFIX = US_ASCII.encode("DICM");

    /** Above this a file is mapped, so that a long cine takes no heap. */
    private static final int READ_WHOLE_BYTES = 16 << 20;

    /** Enough of a file that cannot be read whole to tell whose it is. */
    private static final int HEADER_BYTES = 1 << 20;

    /** What the file meta information says of the data set. */
    public record Head(String sopClassUid, String sopInstanceUid, TransferSyntax syntax) {}

    private interface Reading {
        DataSet read() throws DicomException;
    }

    public DicomFile(TransferSyntax syntax, DataSet dataSet) {
        this(syntax, dataSet, Framing.SOUND);
    }

    public static DicomFile of(DataSet dataSet) {
        return new DicomFile(TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN, dataSet);
    }

    public static DicomFile read(Path file) throws IOException {
        long size = Files.size(file);
        if (size > Limits.OBJECT_BYTES) {
            try (var in = Files.newInputStream(file)) {
                ByteBuffer start = ByteBuffer.wrap(in.readNBytes(HEADER_BYTES));
                throw refusal("the file is larger than the limit of 2 GiB", () -> read(start).dataSet);
            }
        }
        if (size <= READ_WHOLE_BYTES) {
            return read(ByteBuffer.wrap(Files.readAllBytes(file)));
        }
        try (var channel = FileChannel.open(file)) {
            return read(channel.map(FileChannel.MapMode.READ_ONLY, 0, size));
        }
    }

    public static DicomFile read(ByteBuffer content) throws DicomException {
        ByteBuffer in = content.slice();
        if (in.limit() >= PREAMBLE + 4 && in.slice(PREAMBLE, 4).equals(PREFIX)) {
            in.position(PREAMBLE + 4);
        } else if (in.limit() < 8 || in.get(1) != 0 || (in.get(0) != 2 && in.get(0) != 8)) {
            // Without a preamble, a file starts with group 2 or group 8.
            throw new DicomException(in.hasRemaining() ? "not a DICOM file" : "not a DICOM file: it is empty");
        }
        TransferSyntax syntax = syntaxOf(DataSetReader.readFileMeta(in), in);
        if (!in.hasRemaining()) {
            throw new DicomException("the data is truncated: it ends before the data set");
        }
        return read(syntax, in);
    }

    /** Reads a data set that has no file meta information before it. */
    public static DicomFile read(TransferSyntax syntax, ByteBuffer in) throws DicomException {
        boolean deflated = syntax == TransferSyntax.DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN;
        return DataSetReader.readFile(deflated ? inflate(in) : in, syntax);
    }

    /** Leaves the stream at the data set's first byte. A stream cannot look ahead, so the group length must be right. */
    public static Head readHead(InputStream in) throws IOException {
        int startBytes = PREAMBLE + 4 + GROUP_LENGTH_BYTES;
        ByteBuffer start = ByteBuffer.wrap(in.readNBytes(startBytes));
        if (start.limit() < startBytes || !start.slice(PREAMBLE, 4).equals(PREFIX)) {
            throw new DicomException("not a DICOM file with a preamble and file meta information");
        }
        int length = DataSetReader.readFileMeta(start.position(PREAMBLE + 4))
                .integer(Tag.FILE_META_INFORMATION_GROUP_LENGTH, -1);
        if (length < 0 || length > Limits.FILE_META_BYTES) {
            throw new DicomException("the file meta information has no usable group length");
        }
        ByteBuffer group = ByteBuffer.wrap(in.readNBytes(length));
        DataSet meta = DataSetReader.readFileMeta(group);
        if (group.position() != length) {
            throw new DicomException("the file meta information is not as long as its group length says");
        }
        String uid = meta.text(Tag.TRANSFER_SYNTAX_UID);
        return new Head(
                meta.text(Tag.MEDIA_STORAGE_SOP_CLASS_UID),
                meta.text(Tag.MEDIA_STORAGE_SOP_INSTANCE_UID),
                TransferSyntax.of(uid));
    }

    /** Of a damaged file, what can be read. */
    public static DataSet headerOf(Path file) throws IOException {
        try {
            return read(file).dataSet();
        } catch (DamagedDataException e) {
            return DamagedDataException.readablePart(e);
        }
    }

    /** All that comes before the data set in a file. */
    public static byte[] head(String sopClassUid, String sopInstanceUid, TransferSyntax syntax) {
        var meta = new DataSet()
                .put(Tag.FILE_META_INFORMATION_VERSION, Vr.OB, new byte[] {0, 1})
                .put(Tag.MEDIA_STORAGE_SOP_CLASS_UID, sopClassUid)
                .put(Tag.MEDIA_STORAGE_SOP_INSTANCE_UID, sopInstanceUid)
                .put(Tag.TRANSFER_SYNTAX_UID, syntax.uid())
                .put(Tag.IMPLEMENTATION_CLASS_UID, Uids.IMPLEMENTATION);
        byte[] group = DataSetWriter.writeGroup(
                Tag.FILE_META_INFORMATION_GROUP_LENGTH, meta, TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN);
        return ByteBuffer.allocate(PREAMBLE + 4 + group.length)
                .position(PREAMBLE)
                .put(PREFIX.slice())
                .put(group)
                .array();
    }

    public byte[] toBytes() {
        byte[] head = head(sopClassUid(), sopInstanceUid(), syntax);
        byte[] body = DataSetWriter.write(dataSet, syntax);
        return ByteBuffer.allocate(head.length + body.length)
                .put(head)
                .put(body)
                .array();
    }

    public String sopClassUid() {
        return dataSet.text(Tag.SOP_CLASS_UID);
    }

    public String sopInstanceUid() {
        return dataSet.text(Tag.SOP_INSTANCE_UID);
    }

    private static TransferSyntax syntaxOf(DataSet meta, ByteBuffer dataSet) throws DicomException {
        String uid = meta.text(Tag.TRANSFER_SYNTAX_UID);
        if (uid.isEmpty()) {
            int start = dataSet.position();
            boolean statesVr = dataSet.remaining() >= 6
                    && Vr.of(dataSet.get(start + 4), dataSet.get(start + 5)).isPresent();
            return statesVr ? TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN : TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN;
        }
        var syntax = TransferSyntax.of(uid);
        if (!syntax.isReadable()) {
            // Compressed syntaxes are all explicit little endian, so the header still tells whose study this is.
            throw refusal(
                    unsupported(uid), () -> DataSetReader.read(dataSet, TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN));
        }
        return syntax;
    }

    private static String unsupported(String syntaxUid) {
        return "transfer syntax " + Uids.printable(syntaxUid) + " is not supported";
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
        try {
            return new DamagedDataException(new DicomException(why), header.read());
        } catch (DicomException e) {
            return new DamagedDataException(new DicomException(why), DamagedDataException.readablePart(e));
        }
    }
}

package org.sonotriage.dicom.data;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.sonotriage.dicom.data.parsing.FileParser;

/** A data set with its transfer syntax, as a PS3.10 file holds them. */
public record DicomFile(TransferSyntax syntax, DataSet dataSet, Framing framing) {
    public static final int PREAMBLE = 128;
    public static final String PREFIX = "DICM";

    /** What the file meta information says of the data set. */
    public record Head(String sopClassUid, String sopInstanceUid, TransferSyntax syntax) {}

    public DicomFile(TransferSyntax syntax, DataSet dataSet) {
        this(syntax, dataSet, Framing.SOUND);
    }

    public static DicomFile of(DataSet dataSet) {
        return new DicomFile(TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN, dataSet);
    }

    public static DicomFile read(Path file) throws IOException {
        return FileParser.read(file);
    }

    /** The same, for a caller that will not look at the pixels: they stay on the disk. */
    public static DicomFile map(Path file) throws IOException {
        return FileParser.map(file);
    }

    public static DicomFile read(ByteBuffer content) throws DicomException {
        return FileParser.read(content);
    }

    /** Reads a data set that has no file meta information before it. */
    public static DicomFile read(TransferSyntax syntax, ByteBuffer in) throws DicomException {
        return FileParser.read(syntax, in);
    }

    /**
     * Leaves the stream at the data set's first byte. A stream that supports {@link InputStream#mark} may start as
     * sloppily as a file. Any other cannot look ahead, so it needs a preamble and a right group length.
     */
    public static Head readHead(InputStream in) throws IOException {
        return FileParser.readHead(in);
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
                .put(PREFIX.getBytes(US_ASCII))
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
}

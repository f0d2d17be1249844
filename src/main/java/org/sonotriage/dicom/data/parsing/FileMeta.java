package org.sonotriage.dicom.data.parsing;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.sonotriage.dicom.data.DicomFile.PREAMBLE;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Vr;

/**
 * All that comes before the data set in a file (PS3.10 7.1). Any part of it may be missing.
 *
 * @param length where the data set starts
 */
record FileMeta(DataSet group, int length) {
    private static final ByteBuffer PREFIX = US_ASCII.encode(DicomFile.PREFIX).asReadOnlyBuffer();

    static FileMeta read(ByteBuffer file) throws DicomException {
        int start = startOf(file);
        ByteBuffer rest = file.slice(start, file.limit() - start);
        var in =
                new Cursor(rest, rest.limit() > 1 && rest.get(1) == 2 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        try {
            return new FileMeta(DataSetReader.readFileMeta(in), start + in.position());
        } catch (DicomException e) {
            throw new DamagedDataException(e, Salvage.complete(new DataSet(), in));
        }
    }

    ByteBuffer dataSetIn(ByteBuffer file) {
        return file.slice(length, file.limit() - length);
    }

    /** If none is named, what the first element shows. */
    TransferSyntax syntax(ByteBuffer file) {
        String uid = group.text(Tag.TRANSFER_SYNTAX_UID);
        if (!uid.isEmpty()) {
            return TransferSyntax.of(uid);
        }
        ByteBuffer first = dataSetIn(file);
        if (first.limit() < ElementHead.BYTES
                || Vr.of(first.get(4), first.get(5)).isEmpty()) {
            return TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN;
        }
        return first.get(1) == 8 ? TransferSyntax.EXPLICIT_VR_BIG_ENDIAN : TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN;
    }

    /** Gives a data set the SOP Class and Instance UIDs that it lacks: results must refer to it by them. */
    DataSet identify(DataSet dataSet) {
        fill(dataSet, Tag.SOP_CLASS_UID, group.text(Tag.MEDIA_STORAGE_SOP_CLASS_UID));
        fill(dataSet, Tag.SOP_INSTANCE_UID, group.text(Tag.MEDIA_STORAGE_SOP_INSTANCE_UID));
        if (dataSet.text(Tag.MODALITY).equalsIgnoreCase("US") && dataSet.has(Tag.ROWS)) {
            boolean clip = dataSet.integer(Tag.NUMBER_OF_FRAMES, 1) > 1;
            fill(dataSet, Tag.SOP_CLASS_UID, (clip ? SopClass.US_MULTIFRAME_IMAGE : SopClass.US_IMAGE).uid());
        }
        return dataSet;
    }

    private static void fill(DataSet dataSet, Tag tag, String uid) {
        if (dataSet.text(tag).isEmpty() && !uid.isEmpty()) {
            dataSet.put(tag, uid);
        }
    }

    private static int startOf(ByteBuffer file) throws DicomException {
        for (int at : new int[] {PREAMBLE, 0}) {
            if (file.limit() >= at + 4 && file.slice(at, 4).equals(PREFIX)) {
                return at + 4;
            }
        }
        for (int at : new int[] {0, PREAMBLE, PREAMBLE + 4}) {
            if (startsWithFirstGroup(file, at)) {
                return at;
            }
        }
        throw new DicomException(file.hasRemaining() ? "not a DICOM file" : "not a DICOM file: it is empty");
    }

    /** Group 2 or group 8. Anywhere but at the start and in little endian, more elements must bear that out. */
    private static boolean startsWithFirstGroup(ByteBuffer file, int at) {
        if (file.limit() < at + ElementHead.BYTES) {
            return false;
        }
        var in = new Cursor(file, file.get(at) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        int group = in.tagAt(at) >>> 16;
        return (group == 2 || group == 8)
                && ((at == 0 && file.get(0) != 0) || ElementHead.runAt(in, at, 0, -1) == ElementHead.SURE);
    }
}

package org.sonotriage.delivery;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.sonotriage.dicom.data.Content;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.Transcoder;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.pixel.Decompression;

/** The forms in which a PS3.10 file can be sent: as it is or, for a peer that will not take that, written anew. */
record Encodings(Parcel parcel, DicomFile.Head head) {
    static Encodings of(Parcel parcel) throws IOException {
        try (var file = parcel.open()) {
            return new Encodings(parcel, DicomFile.readHead(file));
        }
    }

    /** The data set: byte for byte in its own syntax. */
    Content in(TransferSyntax syntax) throws IOException {
        return syntax == head.syntax() ? asItIs() : anewIn(syntax);
    }

    Content anewIn(TransferSyntax syntax) throws IOException {
        return Transcoder.transcode(parcel.asDicom(), syntax, Decompression::of);
    }

    /** Whether it breaks rules of encoding on which a peer may insist, and would not if it were written anew. */
    boolean isSloppy() throws IOException {
        try {
            return parcel.asDicom().framing() == Framing.MENDED;
        } catch (DicomException e) {
            return false;
        }
    }

    /** The nearest to its own in which it can be written. */
    TransferSyntax writableSyntax() throws IOException {
        TransferSyntax own = parcel.asDicom().syntax();
        return own.compression() == TransferSyntax.Compression.NONE ? TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN : own;
    }

    private Content asItIs() throws IOException {
        long size = parcel.size();
        InputStream file = parcel.open();
        try {
            var counted = BoundedInputStream.builder().setInputStream(file).get();
            DicomFile.readHead(counted);
            var dataSet = new Content(size - counted.getCount(), file);
            // Files often lack the byte that makes a deflated data set even (PS3.5 A.5), and peers insist on it.
            return head.syntax() == TransferSyntax.DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN && dataSet.length() % 2 == 1
                    ? Content.joining(List.of(dataSet, Content.of(new byte[1])))
                    : dataSet;
        } catch (IOException e) {
            file.close();
            throw e;
        }
    }
}

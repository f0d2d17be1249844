package org.sonotriage.dicom.net;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Limits;

/** A protocol data unit of the upper layer (PS3.8 9.3). */
record Pdu(int type, ByteBuffer body) {
    static final int ASSOCIATE_REQUEST = 1;
    static final int ASSOCIATE_ACCEPT = 2;
    static final int ASSOCIATE_REJECT = 3;
    static final int DATA = 4;
    static final int RELEASE_REQUEST = 5;
    static final int RELEASE_RESPONSE = 6;
    static final int ABORT = 7;

    static Pdu empty(int type) {
        return new Pdu(type, ByteBuffer.allocate(4));
    }

    static Pdu read(DataInputStream in) throws IOException {
        int type = in.readUnsignedByte();
        if (type < ASSOCIATE_REQUEST || type > ABORT) {
            throw new DicomException("the peer does not speak DICOM (or speaks it over TLS)");
        }
        in.readByte();
        long length = Integer.toUnsignedLong(in.readInt());
        if (length > Limits.PDU_BYTES) {
            throw new DicomException("a PDU of " + length + " bytes is over the limit of " + Limits.PDU_BYTES);
        }
        var body = new byte[(int) length];
        in.readFully(body);
        return new Pdu(type, ByteBuffer.wrap(body));
    }

    void write(OutputStream out) throws IOException {
        out.write(ByteBuffer.allocate(6 + body.remaining())
                .put((byte) type)
                .put((byte) 0)
                .putInt(body.remaining())
                .put(body.slice())
                .array());
    }
}

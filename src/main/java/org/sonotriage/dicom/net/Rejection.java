package org.sonotriage.dicom.net;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Why an association is turned down (PS3.8 9.3.4). */
public enum Rejection {
    CALLING_AE_TITLE(1, 1, 3, "it does not know the calling AE title"),
    CALLED_AE_TITLE(1, 1, 7, "it does not know the called AE title"),
    TOO_BUSY(2, 3, 2, "it has too many associations");

    private final int result;
    private final int source;
    private final int reason;
    private final String explanation;

    Rejection(int result, int source, int reason, String explanation) {
        this.result = result;
        this.source = source;
        this.reason = reason;
        this.explanation = explanation;
    }

    static String explain(Pdu pdu) {
        return Arrays.stream(values())
                .filter(each -> pdu.body().limit() == 4
                        && pdu.body().get(2) == each.source
                        && pdu.body().get(3) == each.reason)
                .map(each -> each.explanation)
                .findFirst()
                .orElse("it gave no reason");
    }

    /** Permanent, with "no reason given". */
    static boolean isUnexplained(Pdu pdu) {
        ByteBuffer body = pdu.body();
        return pdu.type() == Pdu.ASSOCIATE_REJECT && body.limit() == 4 && body.get(1) == 1 && body.get(3) == 1;
    }

    Pdu toPdu() {
        return new Pdu(
                Pdu.ASSOCIATE_REJECT, ByteBuffer.wrap(new byte[] {0, (byte) result, (byte) source, (byte) reason}));
    }
}

package org.sonotriage.dicom.data;

import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Optional;

/** The transfer syntaxes whose data sets can be read (PS3.5 10, PS3.6 A). */
public enum TransferSyntax {
    IMPLICIT_VR_LITTLE_ENDIAN("", Compression.NONE),
    EXPLICIT_VR_LITTLE_ENDIAN(".1", Compression.NONE),
    DEFLATED_EXPLICIT_VR_LITTLE_ENDIAN(".1.99", Compression.NONE),
    EXPLICIT_VR_BIG_ENDIAN(".2", Compression.NONE),
    RLE_LOSSLESS(".5", Compression.RLE),
    JPEG_BASELINE(".4.50", Compression.JPEG),
    JPEG_EXTENDED(".4.51", Compression.JPEG),
    JPEG_LOSSLESS(".4.57", Compression.JPEG_LOSSLESS),
    JPEG_LOSSLESS_FIRST_ORDER(".4.70", Compression.JPEG_LOSSLESS),
    JPEG_LS_LOSSLESS(".4.80", Compression.JPEG_LS),
    JPEG_LS_NEAR_LOSSLESS(".4.81", Compression.JPEG_LS),
    JPEG_2000_LOSSLESS(".4.90", Compression.JPEG_2000),
    JPEG_2000(".4.91", Compression.JPEG_2000),
    HTJ2K_LOSSLESS(".4.201", Compression.JPEG_2000),
    HTJ2K_LOSSLESS_RPCL(".4.202", Compression.JPEG_2000),
    HTJ2K(".4.203", Compression.JPEG_2000),
    MPEG2_MAIN_LEVEL(".4.100", Compression.VIDEO),
    MPEG2_MAIN_LEVEL_FRAGMENTABLE(".4.100.1", Compression.VIDEO),
    MPEG2_HIGH_LEVEL(".4.101", Compression.VIDEO),
    MPEG2_HIGH_LEVEL_FRAGMENTABLE(".4.101.1", Compression.VIDEO),
    H264_LEVEL_4_1(".4.102", Compression.VIDEO),
    H264_LEVEL_4_1_FRAGMENTABLE(".4.102.1", Compression.VIDEO),
    H264_BD_COMPATIBLE(".4.103", Compression.VIDEO),
    H264_BD_COMPATIBLE_FRAGMENTABLE(".4.103.1", Compression.VIDEO),
    H264_LEVEL_4_2(".4.104", Compression.VIDEO),
    H264_LEVEL_4_2_FRAGMENTABLE(".4.104.1", Compression.VIDEO);

    /** How the pixel data is coded. */
    public enum Compression {
        NONE,
        RLE,
        JPEG,
        JPEG_LOSSLESS,
        JPEG_LS,
        JPEG_2000,
        VIDEO
    }

    private final String uid;
    private final Compression compression;

    TransferSyntax(String suffix, Compression compression) {
        this.uid = "1.2.840.10008.1.2" + suffix;
        this.compression = compression;
    }

    public static Optional<TransferSyntax> of(String uid) {
        return Arrays.stream(values()).filter(each -> each.uid.equals(uid)).findFirst();
    }

    public String uid() {
        return uid;
    }

    public Compression compression() {
        return compression;
    }

    boolean explicitVr() {
        return this != IMPLICIT_VR_LITTLE_ENDIAN;
    }

    ByteOrder byteOrder() {
        return this == EXPLICIT_VR_BIG_ENDIAN ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
    }
}

package org.sonotriage.dicom.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest {
    private static final String PIXELS = "e07f1000 4f570000 02000000 0102";

    /** As GE keeps its raw data: a group length, a creator, a sequence with a number in it. Then padding. */
    private static final String BIG_ENDIAN = "7fe00010 4f570000 00000002 0201 7fe10000 554c0004 00000032"
            + "7fe10010 4c4f0002 4745 7fe11001 53510000 00000014 fffee000 0000000c 7fe11002 554c0004 01020304"
            + "fffcfffc 4f420000 00000002 0000";

    @Test
    void whatFollowsThePixelDataSurvivesEachConversion() throws IOException {
        DicomFile big = read(BIG_ENDIAN, TransferSyntax.EXPLICIT_VR_BIG_ENDIAN);
        assertThat(big.framing()).isEqualTo(Framing.SOUND);
        assertThat(DataSetWriter.write(big.dataSet(), TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN))
                .isEqualTo(bytes(PIXELS + "e17f1000 4c4f0200 4745 e17f0110 53510000 14000000 feff00e0 0c000000"
                        + "e17f0210 554c0400 04030201 fcfffcff 4f420000 02000000 0000"));
        assertThat(DataSetWriter.write(big.dataSet(), TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN))
                .isEqualTo(bytes("e07f1000 02000000 0102 e17f1000 02000000 4745 e17f0110 ffffffff feff00e0 0c000000"
                        + "e17f0210 04000000 04030201 feffdde0 00000000 fcfffcff 02000000 0000"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ff", "0a0b0c0d0e0f10111213", "e17f0110 4f420000 ffffff7f 00", "10002000 4c4f0200 4220"})
    void strayBytesCostNoImageAndChangeNoPatient(String stray) throws IOException {
        String image = "10002000 4c4f0200 4120" + PIXELS;
        DicomFile read = read(image + stray, TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN);
        assertThat(read.framing()).isEqualTo(Framing.STRAY_BYTES);
        assertThat(DataSetWriter.write(read.dataSet(), read.syntax())).isEqualTo(bytes(image));
    }

    private static DicomFile read(String hex, TransferSyntax syntax) throws IOException {
        return DicomFile.read(syntax, ByteBuffer.wrap(bytes(hex)));
    }

    private static byte[] bytes(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}

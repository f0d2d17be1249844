package org.sonotriage.dicom.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import net.jqwik.api.constraints.Scale;
import org.assertj.core.data.Offset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.dicom.data.parsing.DataSetReader;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.RealData;

class DataSetTest {
    @Property(seed = "1")
    void whatIsWrittenReadsBackTheSame(@ForAll long seed, @ForAll boolean explicit) throws IOException {
        var file = new DicomFile(
                explicit ? TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN : TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN,
                random(new Random(seed), 0));
        assertThat(DicomFile.read(ByteBuffer.wrap(file.toBytes()))).isEqualTo(file);
    }

    @Property(seed = "2")
    void aDamagedFileIsReadOrRefusedWithTheDeclaredException(@ForAll long seed, @ForAll boolean explicit) {
        byte[] file = new DicomFile(
                        explicit ? TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN : TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN,
                        random(new Random(seed), 0))
                .toBytes();
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 25); round++) {
            try {
                DataSet read = DicomFile.read(ByteBuffer.wrap(Fuzz.damage(file, seed + round)))
                        .dataSet();
                assertThat(Tag.values())
                        .allMatch(tag -> read.has(tag)
                                || (read.text(tag).isEmpty() && read.items(tag).isEmpty()));
                read.elements()
                        .keySet()
                        .forEach(number -> List.of(Tag.values()).stream()
                                .filter(tag -> tag.number() == number)
                                .forEach(tag -> assertThat(read.text(tag) + read.numbers(tag))
                                        .isNotEmpty()));
            } catch (DicomException refusal) {
                assertThat(refusal).hasMessageMatching(".*(truncated|damaged|not a DICOM file|not supported|limit).*");
            }
        }
    }

    @Property(seed = "3")
    void aDecimalStringFitsSixteenCharacters(@ForAll @Scale(14) @DoubleRange(min = -1e18, max = 1e18) double number) {
        var dataSet = new DataSet().put(Tag.NUMERIC_VALUE, number);
        assertThat(dataSet.text(Tag.NUMERIC_VALUE)).hasSizeLessThanOrEqualTo(16);
        assertThat(dataSet.number(Tag.NUMERIC_VALUE, Double.NaN))
                .isCloseTo(number, Offset.offset(Math.abs(number) * 1e-8));
    }

    @Test
    void aSequencePassedOnAsUnknownIsReadAsImplicitVr() throws IOException {
        String regionsAsUn = "18001160" + "554e0000" + "ffffffff" + "feff00e0ffffffff" + "18001260020000000100"
                + "feff0de000000000" + "feffdde000000000";
        DataSet read = DataSetReader.read(
                ByteBuffer.wrap(HexFormat.of().parseHex(regionsAsUn + "28001000555302000700")),
                TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN);
        assertThat(read.items(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS).get(0).integer(Tag.REGION_SPATIAL_FORMAT, 0))
                .isEqualTo(1);
        assertThat(read.integer(Tag.ROWS, 0)).isEqualTo(7);
    }

    @Test
    void aLengthIsNotTrustedAndWhatCameBeforeItIsKept() {
        byte[] lying = HexFormat.of().parseHex("20000d0004000000312e3200" + "e07f1000f0ffff7f00");
        assertThatThrownBy(() -> DataSetReader.read(ByteBuffer.wrap(lying), TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN))
                .hasMessageContaining("truncated")
                .satisfies(damage -> assertThat(
                                DamagedDataException.readablePart(damage).text(Tag.STUDY_INSTANCE_UID))
                        .isEqualTo("1.2"));
    }

    @Test
    void aFloodOfEmptyElementsIsRefused() {
        assertThatThrownBy(() -> DataSetReader.read(
                        ByteBuffer.allocate(8 * (Limits.ELEMENTS + 1)), TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN))
                .hasMessageContaining("limit");
    }

    @ParameterizedTest
    @CsvSource({
        "arabic,قباني^لنزار",
        "greek,Διονυσιος",
        "hebrew,שרון^דבורה",
        "german_latin1,Äneas^Rüdiger",
        "russian,Люкceмбypг",
        "japanese_ir87,Yamada^Tarou=山田^太郎=やまだ^たろう",
        "japanese_ir13_ir87,ﾔﾏﾀﾞ^ﾀﾛｳ=山田^太郎=やまだ^たろう",
        "korean,Hong^Gildong=洪^吉洞=홍^길동",
        "chinese_utf8,Wang^XiaoDong=王^小東",
        "chinese_gb18030,Wang^XiaoDong=王^小东"
    })
    void namesFromOtherToolkitsAreDecoded(String file, String name) throws IOException {
        assertThat(DicomFile.read(RealData.dicom("charset_" + file + ".dcm"))
                        .dataSet()
                        .text(Tag.PATIENT_NAME))
                .startsWith(name);
    }

    @Test
    void simplifiedChineseIsDecodedAfterItsEscapeSequence() {
        var named = new DataSet()
                .put(Tag.SPECIFIC_CHARACTER_SET, "\\ISO 2022 IR 58")
                .put(Tag.PATIENT_NAME, Vr.PN, HexFormat.of().parseHex("413d1b242941c3c0"));
        assertThat(named.text(Tag.PATIENT_NAME)).isEqualTo("A=美");
    }

    @Test
    void aSendersUidCannotLeaveAFolder() {
        assertThat(Uids.printable("1.2.840")).isEqualTo("1.2.840");
        assertThat(List.of("../../etc", "..", "", "1.2\n3"))
                .map(Uids::printable)
                .allMatch(name -> name.matches("malformed-[0-9.]+"))
                .doesNotHaveDuplicates();
    }

    private static DataSet random(Random random, int depth) {
        var dataSet = new DataSet().put(Tag.SOP_CLASS_UID, "1.2." + random.nextInt(1000));
        for (int count = random.nextInt(12); count > 0; count--) {
            Tag tag = List.of(Tag.values()).get(random.nextInt(Tag.values().length));
            if (tag.number() < Tag.SOP_CLASS_UID.number()) {
                continue;
            }
            if (tag.vr() == Vr.SQ) {
                List<DataSet> items = new ArrayList<>();
                while (depth < 3 && random.nextBoolean()) {
                    items.add(random(random, depth + 1));
                }
                dataSet.put(tag, items);
            } else {
                var value = new byte
                        [random.nextInt(
                                        random.nextInt(20) == 0
                                                ? 70_000 / tag.vr().wordSize()
                                                : 9)
                                * tag.vr().wordSize()];
                random.nextBytes(value);
                dataSet.put(tag, tag.vr(), value);
            }
        }
        return dataSet;
    }
}

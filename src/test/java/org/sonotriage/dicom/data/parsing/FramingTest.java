package org.sonotriage.dicom.data.parsing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.sonotriage.dicom.data.TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN;
import static org.sonotriage.dicom.data.TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.dicom.data.DamagedDataException;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DataSetWriter;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Element;
import org.sonotriage.dicom.data.Framing;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.testing.Fuzz;
import org.sonotriage.testing.RealData;

class FramingTest {
    private static final String STUDY = "1.2.3.44";
    private static final String PATIENT = "RIGHT1";
    private static final int RELATED_SERIES = 0x0008_1250;
    private static final int OTHER_PATIENT_IDS = 0x0010_1002;
    private static final int PRIVATE = 0x0019_1001;
    private static final int ICON = 0x0088_0200;
    private static final int FRAME_BYTES = 6 * 8;
    private static final String JPEG = "ffd8ffc000040102" + "03040506ffd9";

    @ParameterizedTest
    @EnumSource
    void oneFaultInAnyAttributeCostsNothing(Sloppy.Fault fault) {
        DataSet image = image(1);
        List<Integer> tags = new ArrayList<>(image.elements().keySet());
        tags.add(Tag.PERFORMED_PROTOCOL_CODE_SEQUENCE.number());
        List<String> misread = new ArrayList<>();
        for (int tag : tags) {
            for (int forms = 0; forms < 8; forms++) {
                for (int by : fault.name().contains("LENGTH") ? List.of(-6, -2, 1, 2, 4, 8, 1 << 24) : List.of(0)) {
                    var sloppy = new Sloppy((forms & 1) > 0, (forms & 2) > 0, (forms & 4) > 0, tag, fault, by);
                    try {
                        if (!essentials(read(sloppy, image).dataSet()).equals(essentials(image))) {
                            misread.add(Tag.format(tag) + sloppy);
                        }
                    } catch (DicomException e) {
                        misread.add(Tag.format(tag) + sloppy + e.getMessage());
                    }
                }
            }
        }
        assertThat(misread).isEmpty();
    }

    @Property(seed = "4")
    void noWrongLengthGivesAnotherPatientStudyOrPicture(@ForAll long seed, @ForAll Sloppy.Fault fault) {
        var random = new Random(seed);
        DataSet image = image(1);
        for (int tag : List.of(RELATED_SERIES, OTHER_PATIENT_IDS, PRIVATE, ICON)) {
            var sloppy = new Sloppy(
                    random.nextBoolean(),
                    random.nextBoolean(),
                    random.nextBoolean(),
                    tag,
                    fault,
                    random.nextInt(-60, 60));
            DataSet read;
            try {
                read = read(sloppy, image).dataSet();
                assertThat(read.bytes(Tag.PIXEL_DATA).orElse(null))
                        .as("%s", sloppy)
                        .isIn(null, image.bytes(Tag.PIXEL_DATA).orElseThrow());
            } catch (DicomException e) {
                read = DamagedDataException.readablePart(e);
            }
            assertThat(read.text(Tag.PATIENT_ID)).as("%s", sloppy).isIn(PATIENT, "");
            assertThat(read.text(Tag.STUDY_INSTANCE_UID)).as("%s", sloppy).isEqualTo(STUDY);
        }
    }

    @Property(seed = "5", tries = 200)
    void aDamagedImageIsReadOrRefusedWithTheDeclaredException(@ForAll long seed, @ForAll Sloppy.Fault fault) {
        var random = new Random(seed);
        byte[] body = random.nextBoolean()
                ? new Sloppy(random.nextBoolean(), random.nextBoolean(), random.nextBoolean(), PRIVATE, fault, 2)
                        .write(image(3))
                : compressed(3, "", JPEG, JPEG, JPEG);
        byte[] file = joined(DicomFile.head("1", "2", EXPLICIT_VR_LITTLE_ENDIAN), body);
        for (int round = 0; round < Integer.getInteger("fuzz.rounds", 25); round++) {
            byte[] damaged = Fuzz.damage(file, seed + round);
            assertThat(Arrays.asList(
                            catchThrowable(() -> DicomFile.read(ByteBuffer.wrap(damaged))),
                            catchThrowable(() -> DicomFile.readHead(new ByteArrayInputStream(damaged)))))
                    .filteredOn(thrown -> thrown != null)
                    .allSatisfy(thrown -> assertThat(thrown).isInstanceOf(DicomException.class));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "us_aloka_dual_palette16_segmented_implicit.dcm",
                "us_philips_calipers_palette_bigendian.dcm",
                "us_siemens_rgb_planar0.dcm"
            })
    void aDataSetIsReadWhateverSyntaxIsDeclared(String name) throws IOException {
        var in = new ByteArrayInputStream(Files.readAllBytes(RealData.dicom(name)));
        TransferSyntax actual = DicomFile.readHead(in).syntax();
        ByteBuffer body = ByteBuffer.wrap(in.readAllBytes());
        for (TransferSyntax declared : List.of(
                IMPLICIT_VR_LITTLE_ENDIAN,
                EXPLICIT_VR_LITTLE_ENDIAN,
                TransferSyntax.EXPLICIT_VR_BIG_ENDIAN,
                TransferSyntax.JPEG_BASELINE)) {
            DicomFile read = DicomFile.read(declared, body);
            assertThat(read.dataSet()).isEqualTo(DataSetReader.read(body, actual));
            assertThat(read.syntax().compression()).isEqualTo(TransferSyntax.Compression.NONE);
            assertThat(read.framing()).isEqualTo(declared == actual ? Framing.SOUND : Framing.MENDED);
        }
    }

    @Test
    void filesFromOtherToolkitsNeedNoMending() throws IOException {
        try (var files = Files.list(RealData.dicom("README.md").resolveSibling(""))) {
            List<String> mended = new ArrayList<>();
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".dcm")).toList()) {
                Framing framing = DicomFile.read(file).framing();
                if (framing != Framing.SOUND) {
                    mended.add(file.getFileName() + " " + framing);
                }
            }
            // Its pixel data has an odd length.
            assertThat(mended).isSubsetOf("other_dx_mono1.dcm MENDED");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "19000110 4c4f0300 414243",
                "19000110 4c4f0300 41424320",
                "19000110 4c4f0d00 41424344454647484950",
                "19000110 3f3f0200 4142",
                "19000110 00000200 4142",
                "19000110 554e0200 4142",
                "19000110 5a5a0000 02000000 4142",
                "19000110 4f420000 ffffffff feff00e0 02000000 4142 feffdde0 00000000 feff0de0 00000000"
            })
    void anOddElementIsSteppedOver(String element) throws IOException {
        DicomFile read = DicomFile.read(EXPLICIT_VR_LITTLE_ENDIAN, withInserted(PRIVATE, element, true));
        assertThat(essentials(read.dataSet())).isEqualTo(essentials(image(1)));
        assertThat(read.framing()).isEqualTo(Framing.MENDED);
    }

    @ParameterizedTest
    @CsvSource({"true,08000110 4c4f7777 99", "false,08000110 7777777f 99", "true,00000000 00000000"})
    void pastDamageTheStudyAndPatientAreFoundAndNotThoseOfAnItem(boolean explicit, String damage) {
        ByteBuffer bytes = withInserted(0x0008_1001, damage, explicit);
        DataSet found = DamagedDataException.readablePart(catchThrowable(
                () -> DicomFile.read(explicit ? EXPLICIT_VR_LITTLE_ENDIAN : IMPLICIT_VR_LITTLE_ENDIAN, bytes)));
        assertThat(found.text(Tag.STUDY_INSTANCE_UID)).isEqualTo(STUDY);
        assertThat(found.text(Tag.PATIENT_ID)).isEqualTo(PATIENT);
    }

    @Test
    void anyStartOfAFileIsRead() throws IOException {
        DataSet image = image(1);
        byte[] body = DataSetWriter.write(image, EXPLICIT_VR_LITTLE_ENDIAN);
        var meta = new DataSet()
                .put(Tag.FILE_META_INFORMATION_GROUP_LENGTH, 6)
                .put(Tag.TRANSFER_SYNTAX_UID, EXPLICIT_VR_LITTLE_ENDIAN.uid());
        byte[] prefix = "DICM".getBytes(ISO_8859_1);
        for (byte[] preamble : List.of(new byte[0], prefix, new byte[128], joined(new byte[128], prefix))) {
            for (byte[] group : List.of(
                    new byte[0],
                    DataSetWriter.write(meta, EXPLICIT_VR_LITTLE_ENDIAN),
                    DataSetWriter.write(meta, IMPLICIT_VR_LITTLE_ENDIAN))) {
                byte[] file = joined(preamble, group, body);
                assertThat(DicomFile.read(ByteBuffer.wrap(file)).dataSet()).isEqualTo(image);
                var in = new ByteArrayInputStream(file);
                assertThat(DicomFile.readHead(in))
                        .isEqualTo(new DicomFile.Head(SopClass.US_IMAGE.uid(), "1.22", EXPLICIT_VR_LITTLE_ENDIAN));
                assertThat(in.readAllBytes()).isEqualTo(body);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"1.2.840.10008.5.1.4.1.1.7,1.2.840.10008.5.1.4.1.1.7", "'',1.2.840.10008.5.1.4.1.1.6.1"})
    void missingUidsComeFromTheFileMetaInformationAndThenTheModality(String inMeta, String taken) throws IOException {
        DataSet image = image(1);
        image.elements().headMap(Tag.MODALITY.number()).clear();
        DicomFile read = DicomFile.read(ByteBuffer.wrap(joined(
                DicomFile.head(inMeta, "1.5", EXPLICIT_VR_LITTLE_ENDIAN),
                DataSetWriter.write(image, EXPLICIT_VR_LITTLE_ENDIAN))));
        assertThat(List.of(read.sopClassUid(), read.sopInstanceUid())).containsExactly(taken, "1.5");
    }

    @Test
    void aClipThatIsCutShortKeepsItsWholeFramesAndAStillFails() throws IOException {
        DicomFile clip = DicomFile.read(
                EXPLICIT_VR_LITTLE_ENDIAN, cut(DataSetWriter.write(image(3), EXPLICIT_VR_LITTLE_ENDIAN), 5));
        assertThat(clip.framing()).isEqualTo(Framing.CUT_SHORT);
        assertThat(clip.dataSet().bytes(Tag.PIXEL_DATA)).isEqualTo(image(2).bytes(Tag.PIXEL_DATA));
        assertThatThrownBy(() -> DicomFile.read(
                        EXPLICIT_VR_LITTLE_ENDIAN, cut(DataSetWriter.write(image(1), EXPLICIT_VR_LITTLE_ENDIAN), 5)))
                .hasMessageContaining("truncated: the pixel data");
    }

    @ParameterizedTest
    @CsvSource({"0,SOUND,6", "3,STRAY_BYTES,6", "8,MENDED,6", "9,CUT_SHORT,4", "22,CUT_SHORT,4", "39,CUT_SHORT,2"})
    void aCompressedClipKeepsNoPartOfAFrame(int lost, Framing framing, int fragments) throws IOException {
        String start = JPEG.substring(0, 16);
        String end = JPEG.substring(16);
        DicomFile clip = DicomFile.read(
                TransferSyntax.JPEG_BASELINE, cut(compressed(3, "", start, end, start, end, start, end), lost));
        assertThat(clip.framing()).isEqualTo(framing);
        assertThat(clip.dataSet().fragments()).hasSize(1 + fragments);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 22})
    void aCompressedStillThatIsCutShortFails(int lost) {
        ByteBuffer still = cut(compressed(1, "", JPEG.substring(0, 16), JPEG.substring(16)), lost);
        assertThatThrownBy(() -> DicomFile.read(TransferSyntax.JPEG_BASELINE, still))
                .hasMessageContaining("truncated: the pixel data");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 8})
    void anRleFrameThatLostBytesFails(int lost) {
        byte[] bytes = compressed(1, "", "11".repeat(40));
        byte[] shorter = joined(
                Arrays.copyOf(bytes, bytes.length - 20 - lost),
                Arrays.copyOfRange(bytes, bytes.length - 20, bytes.length));
        assertThatThrownBy(() -> DicomFile.read(TransferSyntax.RLE_LOSSLESS, ByteBuffer.wrap(shorter)))
                .hasMessageContaining("damaged");
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 2, 8})
    void aFrameIsFoundWithoutOffsetTableRightLengthOrRightSyntax(int by) throws IOException {
        byte[] bytes = compressed(2, JPEG, JPEG);
        int firstLength = bytes.length - 8 - 22 - 18;
        bytes[firstLength] = (byte) (bytes[firstLength] + by);
        DicomFile read = DicomFile.read(EXPLICIT_VR_LITTLE_ENDIAN, ByteBuffer.wrap(bytes));
        assertThat(read.syntax()).isEqualTo(TransferSyntax.JPEG_BASELINE);
        assertThat(read.dataSet().fragments())
                .containsExactly(ByteBuffer.allocate(0), ByteBuffer.wrap(hex(JPEG)), ByteBuffer.wrap(hex(JPEG)));
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 0, 20, 50, 5000})
    void nativePixelsThatAreAllThereOutweighTheirLength(int stated) throws IOException {
        byte[] bytes = DataSetWriter.write(image(1), EXPLICIT_VR_LITTLE_ENDIAN);
        ByteBuffer.wrap(bytes).putInt(bytes.length - FRAME_BYTES - 4, Integer.reverseBytes(stated));
        assertThat(DataSetReader.read(ByteBuffer.wrap(bytes), EXPLICIT_VR_LITTLE_ENDIAN))
                .isEqualTo(image(1));
    }

    /** With items that name another study, another patient and another picture. */
    private static DataSet image(int frames) {
        var pixels = new byte[frames * FRAME_BYTES];
        new Random(1).nextBytes(pixels);
        var region = new DataSet().put(Tag.REGION_SPATIAL_FORMAT, 1).put(Tag.PHYSICAL_DELTA_X, 0.01);
        var request = new DataSet()
                .put(Tag.REQUESTED_PROCEDURE_DESCRIPTION, "BREAST")
                .put(Tag.PERFORMED_PROTOCOL_CODE_SEQUENCE, new Code("1", "L", "Breast"));
        return new DataSet()
                .put(Tag.SOP_CLASS_UID, SopClass.US_IMAGE.uid())
                .put(Tag.SOP_INSTANCE_UID, "1.22")
                .put(Tag.MODALITY, "US")
                .put(RELATED_SERIES, sequence(new DataSet().put(Tag.STUDY_INSTANCE_UID, "9.99")))
                .put(Tag.PATIENT_NAME, "A^B")
                .put(Tag.PATIENT_ID, PATIENT)
                .put(Tag.PATIENT_SEX, "F")
                .put(OTHER_PATIENT_IDS, sequence(new DataSet().put(Tag.PATIENT_ID, "WRONG")))
                .put(Tag.BODY_PART_EXAMINED, "BREAST")
                .put(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS, List.of(region, region))
                .put(
                        PRIVATE,
                        sequence(new DataSet()
                                .put(Tag.CODE_VALUE, "AB")
                                .put(Tag.CODING_SCHEME_DESIGNATOR, "L")
                                .put(Tag.CODE_MEANING, "Private")))
                .put(Tag.STUDY_INSTANCE_UID, STUDY)
                .put(Tag.SERIES_NUMBER, 1)
                .put(Tag.NUMBER_OF_FRAMES, frames)
                .put(Tag.ROWS, 6)
                .put(Tag.COLUMNS, 8)
                .put(Tag.BITS_ALLOCATED, 8)
                .put(Tag.REQUEST_ATTRIBUTES_SEQUENCE, request)
                .put(ICON, sequence(new DataSet().put(Tag.ROWS, 1).put(Tag.COLUMNS, 2)))
                .put(Tag.PIXEL_DATA, Vr.OW, pixels);
    }

    private static Element sequence(DataSet item) {
        return new Element.Sequence(List.of(item));
    }

    /** In implicit VR, a sequence that is not in the dictionary reads as bytes. */
    private static DataSet essentials(DataSet image) {
        return new DataSet().copy(image, Tag.values());
    }

    private static DicomFile read(Sloppy sloppy, DataSet image) throws DicomException {
        return DicomFile.read(
                sloppy.explicit() ? EXPLICIT_VR_LITTLE_ENDIAN : IMPLICIT_VR_LITTLE_ENDIAN,
                ByteBuffer.wrap(sloppy.write(image)));
    }

    private static ByteBuffer withInserted(int place, String element, boolean explicit) {
        DataSet before = image(1);
        DataSet after = image(1);
        before.elements().tailMap(place).clear();
        after.elements().headMap(place + 1).clear();
        var writer = new Sloppy(explicit, false, false, 0, Sloppy.Fault.NONE, 0);
        return ByteBuffer.wrap(joined(writer.write(before), hex(element), writer.write(after)));
    }

    private static byte[] compressed(int frames, String... items) {
        var fragments =
                Arrays.stream(items).map(item -> ByteBuffer.wrap(hex(item))).toList();
        return DataSetWriter.write(
                image(frames).put(Tag.PIXEL_DATA.number(), new Element.Fragments(fragments)),
                EXPLICIT_VR_LITTLE_ENDIAN);
    }

    private static ByteBuffer cut(byte[] bytes, int lost) {
        return ByteBuffer.wrap(bytes, 0, bytes.length - lost);
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits.replace(" ", ""));
    }

    private static byte[] joined(byte[]... parts) {
        var out = new ByteArrayOutputStream();
        Arrays.stream(parts).forEach(out::writeBytes);
        return out.toByteArray();
    }
}

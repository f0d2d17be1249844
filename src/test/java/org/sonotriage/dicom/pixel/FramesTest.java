package org.sonotriage.dicom.pixel;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.PictureFiles;
import org.sonotriage.testing.RealData;

class FramesTest {
    /** Tagged RGB, but a JFIF stream of YCbCr. Its rendering was made by the tag, and so shows white as pink. */
    private static final String WRONGLY_TAGGED = "other_mg_modality_sc.dcm";

    @Test
    void everyRealFileDecodesToItsRendering() throws IOException {
        List<Path> rendered = RealData.dicomFiles("").stream()
                .filter(file -> Files.exists(renderingOf(file)) && !file.endsWith(WRONGLY_TAGGED))
                .toList();
        assertThat(rendered).hasSizeGreaterThan(40).allSatisfy(file -> {
            DicomFile dicom = DicomFile.read(file);
            Picture expected = PictureFiles.read(renderingOf(file));
            Picture decoded = firstAndLast(dicom);
            assertThat(decoded.bounds()).isEqualTo(expected.bounds());
            boolean stretched = dicom.dataSet().has(Tag.SEGMENT_SEQUENCE)
                    || (dicom.dataSet().integer(Tag.BITS_STORED, 8) > 8 && decoded.channels() == 1);
            int[] ours = levels(decoded, stretched);
            int[] theirs = levels(expected, stretched);
            assertThat(IntStream.range(0, ours.length)
                            .map(i -> Math.abs(ours[i] - theirs[i]))
                            .max()
                            .orElseThrow())
                    .as("%s", file)
                    .isLessThanOrEqualTo(stretched ? 8 : 2);
        });
    }

    @Test
    void aJpegsOwnMarkersOverruleTheTag() throws IOException {
        Picture card = firstAndLast(DicomFile.read(RealData.dicom(WRONGLY_TAGGED)));
        Picture rawComponents = PictureFiles.read(renderingOf(RealData.dicom(WRONGLY_TAGGED)));
        int[] decoded = levels(card, false);
        assertThat(IntStream.range(0, decoded.length)
                        .map(i -> Math.abs(decoded[i] - (rawComponents.samples()[i / 3 * 3] & 0xFF)))
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(2);
    }

    private static Picture firstAndLast(DicomFile file) throws DicomException {
        try (var frames = new Frames(file)) {
            Frame first = frames.read(1);
            assertThat(frames.read(frames.held()).samples()).hasSameSizeAs(first.samples());
            return new Picture(first.columns(), first.rows(), first.samplesPerPixel(), first.samples());
        }
    }

    private static int[] levels(Picture picture, boolean stretched) {
        int[] rgb = IntStream.range(0, 3 * picture.width() * picture.height())
                .map(i -> picture.at(i / 3 % picture.width(), i / 3 / picture.width(), i % 3))
                .toArray();
        var range = Arrays.stream(rgb).summaryStatistics();
        return stretched
                ? Arrays.stream(rgb)
                        .map(level -> (level - range.getMin()) * 255 / Math.max(1, range.getMax() - range.getMin()))
                        .toArray()
                : rgb;
    }

    private static Path renderingOf(Path file) {
        return file.resolveSibling("expected/" + file.getFileName() + ".png");
    }
}

package org.sonotriage.report.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sonotriage.report.MarkedImages.analysed;
import static org.sonotriage.report.MarkedImages.mark;
import static org.sonotriage.report.MarkedImages.objects;
import static org.sonotriage.report.MarkedImages.only;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Picture;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.testing.Scans;

class PresentationStateTest {
    private final Scanner scanner = Scans.scanner();

    @TempDir
    Path folder;

    @Test
    void theOutlineItsAxesAndItsWordsLieOnTheWholeMarkedImage() throws IOException {
        DataSet image = MarkedImages.still(scanner);
        DataSet state = stateOf(image);

        assertThat(only(state, Tag.DISPLAYED_AREA_SELECTION_SEQUENCE)
                        .numbers(Tag.DISPLAYED_AREA_BOTTOM_RIGHT_HAND_CORNER))
                .containsExactly(401.0, 303.0);
        DataSet annotation = only(state, Tag.GRAPHIC_ANNOTATION_SEQUENCE);
        assertThat(only(annotation, Tag.REFERENCED_IMAGE_SEQUENCE).text(Tag.REFERENCED_SOP_INSTANCE_UID))
                .isEqualTo(image.text(Tag.SOP_INSTANCE_UID));
        assertThat(annotation.items(Tag.GRAPHIC_OBJECT_SEQUENCE))
                .hasSize(3)
                .allSatisfy(line -> assertThat(line.numbers(Tag.GRAPHIC_DATA))
                        .isNotEmpty()
                        .hasSize(2 * line.integer(Tag.NUMBER_OF_GRAPHIC_POINTS, 0)));
        assertThat(only(annotation, Tag.TEXT_OBJECT_SEQUENCE).text(Tag.UNFORMATTED_TEXT_VALUE))
                .startsWith("Research AI Finding 1: probability of malignancy 90%");
    }

    @ParameterizedTest
    @CsvSource({"MONOCHROME2, IDENTITY", "MONOCHROME1, INVERSE"})
    void aGreyImageKeepsItsPolarity(String photometric, String shape) throws IOException {
        DataSet state = stateOf(MarkedImages.still(scanner).put(Tag.PHOTOMETRIC_INTERPRETATION, photometric));

        assertThat(state.text(Tag.SOP_CLASS_UID)).isEqualTo(SopClass.GREY_PRESENTATION_STATE.uid());
        assertThat(state.text(Tag.PRESENTATION_LUT_SHAPE)).isEqualTo(shape);
    }

    @Test
    void aColourImageGetsAColourStateWithAProfile() throws IOException {
        DataSet state =
                stateOf(scanner.capture(new Picture(200, 150, 3, new byte[3 * 200 * 150]), MarkedImages.SPACING_MM));

        assertThat(state.text(Tag.SOP_CLASS_UID)).isEqualTo(SopClass.COLOUR_PRESENTATION_STATE.uid());
        assertThat(state.bytes(Tag.ICC_PROFILE)).isPresent();
        assertThat(state.has(Tag.PRESENTATION_LUT_SHAPE)).isFalse();
    }

    private DataSet stateOf(DataSet image) throws IOException {
        return only(objects(ResultKind.PRESENTATION_STATES, analysed(folder, image, mark(0.9))));
    }
}

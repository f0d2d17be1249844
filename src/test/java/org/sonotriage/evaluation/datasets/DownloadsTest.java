package org.sonotriage.evaluation.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.BENIGN;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.MALIGNANT;
import static org.sonotriage.evaluation.datasets.LabelledImage.Label.NORMAL;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.imageio.ImageIO;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.analysis.terms.Term;

class DownloadsTest {
    private static final int WHITE = 0xFFFFFFFF;
    private static final int RED = 0xFFFF0000;
    private static final int GREEN = 0xFF00FF00;

    @TempDir
    Path folder;

    @Test
    void busiHasAFolderForEachClassAndAMaskForEachLesion() throws IOException {
        String root = "Dataset_BUSI_with_GT/";
        for (String stem : List.of("benign/benign (1)", "benign/benign (10)", "malignant/malignant (1)")) {
            draw(root + stem + ".png");
            draw(root + stem + "_mask.png", WHITE);
        }
        draw(root + "benign/benign (1)_mask_1.png", 0, WHITE);
        draw(root + "normal/normal (1).png");
        draw(root + "normal/normal (1)_mask.png");
        assertThat(Manifest.read(folder))
                .extracting(LabelledImage::label, DownloadsTest::lesions)
                .containsExactly(tuple(BENIGN, 2), tuple(BENIGN, 1), tuple(MALIGNANT, 1), tuple(NORMAL, 0));
    }

    @Test
    void breastHasAWorkbookWithPixelSizesInCentimetres() throws IOException {
        String root = "BrEaST-Lesions_USG-images_and_masks-Dec-15-2023/BrEaST-Lesions_USG-images_and_masks/";
        for (String name : List.of("case001", "case001_tumor", "case001_other1", "case001_other2", "case002")) {
            draw(root + name + ".png", WHITE);
        }
        List<String> rows = List.of(
                "CaseID,Image_filename,Mask_tumor_filename,Mask_other_filename,Pixel_size,Classification,Margin,Echogenicity,Posterior_features",
                "1,case001.png,case001_tumor.png,case001_other1.png&case001_other2.png,0.0078125,malignant,not circumscribed - indistinct,hypoechoic,no",
                "2,case002.png,,,0.006,normal,not applicable,not applicable,not applicable");
        try (var out = Files.newOutputStream(folder.resolve("BrEaST-Lesions-USG-clinical-data-Dec-15-2023.xlsx"));
                var workbook = new Workbook(out, "test", null)) {
            Worksheet sheet = workbook.newWorksheet("clinical data");
            for (int row = 0; row < rows.size(); row++) {
                String[] cells = rows.get(row).split(",", -1);
                for (int column = 0; column < cells.length; column++) {
                    if (cells[column].matches("[0-9.]+")) {
                        sheet.value(row, column, Double.valueOf(cells[column]));
                    } else if (!cells[column].isEmpty()) {
                        sheet.value(row, column, cells[column]);
                    }
                }
            }
        }
        List<LabelledImage> images = Manifest.read(folder);
        assertThat(images)
                .extracting(LabelledImage::label, DownloadsTest::lesions)
                .containsExactly(tuple(MALIGNANT, 3), tuple(NORMAL, 0));
        assertThat(images).extracting(LabelledImage::group).doesNotHaveDuplicates();
        assertThat(images.get(0).spacingMm()).isCloseTo(0.078125, within(1e-9));
        assertThat(images)
                .extracting(LabelledImage::reading)
                .containsExactly(List.of(Term.NOT_CIRCUMSCRIBED, Term.NONE), List.of());

        Files.delete(folder.resolve(root + "case002.png"));
        assertThatThrownBy(() -> Manifest.read(folder))
                .hasMessageEndingWith("line 3: the download has no file 'case002.png'");
    }

    @Test
    void uclmHasColourMasksFlagsAndOnePatientWhoseMasksDoNotFit() throws IOException {
        for (String name : List.of("ALWI_000", "ALWI_001", "HESN_002")) {
            draw("BUS-UCLM/images/" + name + ".png");
            draw("BUS-UCLM/masks/" + name + ".png", RED, GREEN, GREEN);
        }
        Files.writeString(folder.resolve("BUS-UCLM/INFO.csv"), """
                \uFEFFImage;Resolution;Label;Doppler;Marks;Combined
                ALWI_000.png;856x606;Malignant;No;Yes;No
                ALWI_001.png;856x606;Normal;Y;No;Yes
                HESN_002.png;856x606;Benign;No;No;No
                """);
        assertThat(Manifest.read(folder))
                .extracting(LabelledImage::label, LabelledImage::group, LabelledImage::flags, DownloadsTest::lesions)
                .containsExactly(
                        tuple(MALIGNANT, "BUS-UCLM ALWI", Set.of("calipers"), 3),
                        tuple(NORMAL, "BUS-UCLM ALWI", Set.of("doppler", "dual-view"), 0),
                        tuple(BENIGN, "BUS-UCLM HESN", Set.of("misfit-mask"), 3));
    }

    @Test
    void braGroupsItsImagesByCase() throws IOException {
        for (String name : List.of("0001-l.png", "0001-r.png")) {
            draw("BUSBRA/Images/bus_" + name);
            draw("BUSBRA/Masks/mask_" + name, WHITE);
        }
        Files.writeString(folder.resolve("BUSBRA/bus_data.csv"), """
                ID,Case,Histology,Pathology,BIRADS,BBOX
                bus_0001-l,1,carcinoma,malignant,4,"[91,24,103,79]"
                bus_0001-r,1,cyst,benign,2,"[91,24,103,79]"
                """);
        assertThat(Manifest.read(folder))
                .extracting(LabelledImage::label, LabelledImage::group, DownloadsTest::lesions)
                .containsExactly(tuple(MALIGNANT, "BUS-BRA 1", 1), tuple(BENIGN, "BUS-BRA 1", 1));
    }

    @Test
    void anotherFolderAndADamagedWorkbookAreRefused() throws IOException {
        draw("holiday.png");
        assertThatThrownBy(() -> Manifest.read(folder)).hasMessageContaining("holds no BUSI, BrEaST");
        Files.writeString(folder.resolve("BrEaST-Lesions-USG.xlsx"), "half a download");
        assertThatThrownBy(() -> Manifest.read(folder)).hasMessageEndingWith("is not a readable Excel workbook");
    }

    @Test
    void aMaskThatContradictsItsLabelIsAFault() throws IOException {
        draw("scan.png");
        draw("lesion.png", WHITE);
        draw("empty.png");

        assertThat(drawn(NORMAL, "lesion.png").fault()).endsWith("though its image is labelled normal");
        assertThat(drawn(BENIGN, "empty.png").fault()).contains("outlines nothing");
        assertThat(drawn(NORMAL, "empty.png").fault()).isNull();
    }

    private LabelledImage.Drawn drawn(LabelledImage.Label label, String mask) {
        return new LabelledImage(folder.resolve("scan.png"), folder.resolve(mask), label, "", "", null, Set.of(), null)
                .drawn();
    }

    private static int lesions(LabelledImage image) {
        return assertDoesNotThrow(image::outlines).size();
    }

    /** A dot of each colour, on a clear ground. */
    private void draw(String name, int... dots) throws IOException {
        var image = new BufferedImage(8, 8, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < dots.length; i++) {
            image.setRGB(2 * i, 3, dots[i]);
        }
        Files.createDirectories(folder.resolve(name).getParent());
        ImageIO.write(image, "png", folder.resolve(name).toFile());
    }
}

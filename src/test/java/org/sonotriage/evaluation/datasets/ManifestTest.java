package org.sonotriage.evaluation.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.sonotriage.analysis.terms.Term;

class ManifestTest {
    @TempDir
    Path folder;

    @BeforeEach
    void createTheImage() throws IOException {
        Files.createFile(Files.createDirectory(folder.resolve("images")).resolve("a.png"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "image,label,fold,flags,spacing_mm\nimages/a.png,benign,2,text needle,0.07\n",
                "\uFEFFImage;Label;Fold;Flags;Spacing mm\r\nimages\\a.png;Benign;2,0;Text, Needle;0,07\r\n",
                "Our breast set, 2026\n\nlabel\timage\tfold\tflags\tspacing_mm\tnotes\n\t\t\t\t\n BENIGN \timages/a.png\t2\ttext needle\t7e-2\n",
                "sep=;\n\"image\"; \"label\";fold;flags;spacing_mm;;\n\"images/a.png\";benign;2;\"text;needle\";.07;;"
            })
    void aTableAsPeopleSaveItReadsLikeACleanOne(String table) throws IOException {
        assertThat(read(table))
                .singleElement()
                .usingRecursiveComparison()
                .ignoringFields("group")
                .isEqualTo(new LabelledImage(
                        folder.resolve("images/a.png"),
                        null,
                        LabelledImage.Label.BENIGN,
                        "",
                        "",
                        2,
                        Set.of("text", "needle"),
                        0.07));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            file,class!images/a.png,benign          | no header row
            image,label                             | lists no images
            image,label,Label!images/a.png,benign   | column 'label' twice
            image,label!images/a.png,cancer         | line 2: label 'cancer'
            image,label!!images/b.png,benign        | line 3: there is no image file 'images/b.png'
            image,label!images/a.png,benign!images/./a.png,malignant | line 3: 'images/./a.png' is malignant here, and benign on line 2
            image,label!images/b.png,benign!images/a.png,cancer      | line 3: label 'cancer'
            image,label,fold!images/a.png,benign,x  | fold 'x' is not a number
            image,label,shape!images/a.png,benign,oval!images/a.png,benign,no | shape 'no' is not one of [oval, round, irregular]
            image,label,margin!images/a.png,benign,angular!images/a.png,benign,circumscribed&angular | margin 'circumscribed&angular' is not one of
            """)
    void aFaultIsNamedWithItsLine(String table, String message) {
        assertThatThrownBy(() -> read(table.replace('!', '\n'))).hasMessageContaining(message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "irregular;not parallel;angular&indistinct;complex cystic/solid;none;",
                "Irregular ;NOT_PARALLEL;Not circumscribed - angular&indistinct;Complex;no posterior features",
                "IRREGULAR;Not-parallel;spiculated, microlobulated, indistinct;complex cystic and solid;No"
            })
    void aReadingIsKnownInItsUsualSpellings(String cells) throws IOException {
        assertThat(read("image;label;Shape;Orientation;Margin;Echo;Posterior\nimages/a.png;benign;" + cells)
                        .get(0)
                        .reading())
                .containsExactly(Term.IRREGULAR, Term.NOT_PARALLEL, Term.NOT_CIRCUMSCRIBED, Term.NONE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"dual view", "Dual_View", "text, conflicting label"})
    void aFlagOfTwoWordsIsKnownWithoutItsHyphen(String flags) throws IOException {
        assertThat(read("image;label;flags\nimages/a.png;benign;" + flags)).noneMatch(LabelledImage::isClean);
    }

    @Test
    void aMissingValueIsKnownAsRAndPandasWriteIt() throws IOException {
        assertThat(read("image,label,mask,fold,spacing_mm\nimages/a.png,benign,NA,NaN,n/a"))
                .isEqualTo(read("image,label\nimages/a.png,benign"));
    }

    @Test
    void aColumnOfTheSameNameThatHoldsNoReadingIsLeftAlone() throws IOException {
        assertThat(
                        read(
                                "image,label,orientation,shape\nimages/a.png,benign,radial,oval\nimages/a.png,benign,sagittal,n/a"))
                .extracting(LabelledImage::reading)
                .containsExactly(List.of(Term.OVAL), List.of());
    }

    private List<LabelledImage> read(String table) throws IOException {
        return Manifest.read(Files.writeString(folder.resolve("set.csv"), table));
    }
}

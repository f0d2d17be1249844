package org.sonotriage.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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
            image,label,fold!images/a.png,benign,x  | fold 'x' is not a number
            """)
    void aFaultIsNamedWithItsLine(String table, String message) {
        assertThatThrownBy(() -> read(table.replace('!', '\n'))).hasMessageContaining(message);
    }

    private List<LabelledImage> read(String table) throws IOException {
        return Manifest.read(Files.writeString(folder.resolve("set.csv"), table));
    }
}

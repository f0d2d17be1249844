package org.sonotriage.study;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class CsvCellsTest {
    @Property(seed = "1")
    void noPartOfACellStartsAFormula(
            @ForAll @Chars({'=', '+', '-', '@', ';', '\t', '\r', '\n', ' ', '"', 'a'}) @StringLength(max = 8)
                    String cell) {
        String written = CsvCells.asText(cell);

        assertThat(written.replace("'", "")).isEqualTo(cell);
        assertThat(written.split("[;\t\r\n]", -1)).noneMatch(part -> part.matches("[ \"]*[=+@-].*"));
    }

    @Test
    void ordinaryCellsStayAsTheyAre() {
        List.of("A-1", "0.93", "2027-01-02T10:00:00Z", "a@b")
                .forEach(cell -> assertThat(CsvCells.asText(cell)).isEqualTo(cell));
    }
}

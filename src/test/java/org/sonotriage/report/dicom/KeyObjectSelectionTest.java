package org.sonotriage.report.dicom;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.sonotriage.report.MarkedImages.analysed;
import static org.sonotriage.report.MarkedImages.mark;
import static org.sonotriage.report.MarkedImages.objects;
import static org.sonotriage.report.MarkedImages.only;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Mark.Sighting;
import org.sonotriage.demo.Scanner;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Mask;
import org.sonotriage.report.MarkedImages;
import org.sonotriage.testing.Results;
import org.sonotriage.testing.Scans;

class KeyObjectSelectionTest {
    @Test
    void eachMarkedStillAndKeyFrameIsFlaggedOnce() throws IOException {
        Scanner scanner = Scans.scanner();
        Mask elsewhere = mark(0.9).mask().moved(200, 100);
        ImageResult twice = analysed(MarkedImages.still(scanner), mark(0.9), markOn(1, elsewhere));
        ImageResult clip = analysed(Scans.cine(scanner, Collections.nCopies(4, Scans.PLAIN)), markOn(3, elsewhere));

        DataSet keys = only(objects(ResultKind.KEY_OBJECTS, twice, analysed(MarkedImages.still(scanner)), clip));

        assertThat(Results.texts(keys))
                .singleElement()
                .asString()
                .startsWith("Priority HIGH")
                .contains("Research");
        assertThat(keys.items(Tag.CONTENT_SEQUENCE).stream()
                        .flatMap(item -> item.items(Tag.REFERENCED_SOP_SEQUENCE).stream()))
                .extracting(
                        image -> image.text(Tag.REFERENCED_SOP_INSTANCE_UID),
                        image -> image.text(Tag.REFERENCED_FRAME_NUMBER))
                .containsExactly(
                        tuple(twice.source().sopInstanceUid(), ""),
                        tuple(clip.source().sopInstanceUid(), "3"));
        assertThat(only(keys, Tag.CURRENT_REQUESTED_PROCEDURE_EVIDENCE_SEQUENCE, Tag.REFERENCED_SERIES_SEQUENCE)
                        .items(Tag.REFERENCED_SOP_SEQUENCE))
                .map(image -> image.text(Tag.REFERENCED_SOP_INSTANCE_UID))
                .containsExactly(twice.source().sopInstanceUid(), clip.source().sopInstanceUid());
    }

    private static Mark markOn(int frame, Mask mask) {
        return new Mark(frame, 0.3, null, List.of(new Sighting(frame, mask)), List.of(), null, null);
    }
}

package org.sonotriage.report.dicom;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;

/** One result object that is not built yet, and so takes no memory to speak of. */
interface Draft {
    DataSet build() throws IOException;

    /** Numbered in order, under one Series Instance UID. */
    static List<Draft> inOneSeries(List<Draft> drafts) {
        String series = Uids.random();
        return IntStream.range(0, drafts.size())
                .<Draft>mapToObj(i -> () -> drafts.get(i)
                        .build()
                        .put(Tag.SERIES_INSTANCE_UID, series)
                        .put(Tag.INSTANCE_NUMBER, i + 1))
                .toList();
    }
}

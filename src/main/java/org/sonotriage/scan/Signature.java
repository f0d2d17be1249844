package org.sonotriage.scan;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;

/** How our own results are known when a PACS sends them back, even after we have forgotten them. */
public final class Signature {
    public static final String MANUFACTURER = "Sonotriage";
    public static final String MODEL = "Sonotriage research AI";

    private Signature() {}

    public static boolean isOn(DataSet header) {
        return header.text(Tag.MANUFACTURER).equals(MANUFACTURER)
                && header.text(Tag.MANUFACTURER_MODEL_NAME).equals(MODEL);
    }
}

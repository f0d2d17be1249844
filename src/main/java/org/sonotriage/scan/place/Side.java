package org.sonotriage.scan.place;

import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;

/** Which breast an image shows. */
public enum Side {
    LEFT("left"),
    RIGHT("right"),
    NOT_STATED("side not stated");

    private final String words;

    Side(String words) {
        this.words = words;
    }

    /** By the laterality tags alone. {@link HeaderPlace} reads the rest of the header. */
    public static Side of(DataSet header) {
        String ofImage = header.text(Tag.IMAGE_LATERALITY);
        return switch (ofImage.isEmpty() ? header.text(Tag.LATERALITY) : ofImage) {
            case "L" -> LEFT;
            case "R" -> RIGHT;
            default -> NOT_STATED;
        };
    }

    public boolean contradicts(Side other) {
        return this != other && this != NOT_STATED && other != NOT_STATED;
    }

    public String words() {
        return words;
    }
}

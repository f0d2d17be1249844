package org.sonotriage.scan.place;

/** A part of the breast that has a name. Results store these names, so none may change. */
public enum Zone {
    UPPER_OUTER("upper outer quadrant"),
    UPPER_INNER("upper inner quadrant"),
    LOWER_OUTER("lower outer quadrant"),
    LOWER_INNER("lower inner quadrant"),
    SUBAREOLAR("subareolar"),
    AXILLARY_TAIL("axillary tail");

    private final String words;

    Zone(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }
}

package org.sonotriage.scan.place;

/** How the probe was held. Results store these names, so none may change. */
public enum Plane {
    RADIAL("radial"),
    ANTIRADIAL("antiradial"),
    TRANSVERSE("transverse"),
    SAGITTAL("sagittal");

    private final String words;

    Plane(String words) {
        this.words = words;
    }

    public boolean isAtRightAnglesTo(Plane other) {
        return other
                == switch (this) {
                    case RADIAL -> ANTIRADIAL;
                    case ANTIRADIAL -> RADIAL;
                    case TRANSVERSE -> SAGITTAL;
                    case SAGITTAL -> TRANSVERSE;
                };
    }

    public String words() {
        return words;
    }
}

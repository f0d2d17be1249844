package org.sonotriage.study;

/** In reading order. */
public enum Priority {
    HIGH,
    MEDIUM,
    /** Nothing was analysed, or something failed and the rest raised no alarm. Never to be read as normal. */
    UNASSESSED,
    ROUTINE,
    /** Nothing says that it is a breast ultrasound. No result is sent. */
    NOT_APPLICABLE;

    public boolean isRaised() {
        return this == HIGH || this == MEDIUM;
    }
}

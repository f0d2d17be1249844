package org.sonotriage.scan.place;

import org.sonotriage.imaging.Box;

/** One line of burned-in text, as it was read. */
public record Line(String text, Box box) {
    /** Without the text, which may name the patient. */
    @Override
    public String toString() {
        return "a line at " + box;
    }
}

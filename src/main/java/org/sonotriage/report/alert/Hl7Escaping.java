package org.sonotriage.report.alert;

import ca.uhn.hl7v2.parser.DefaultEscaping;
import ca.uhn.hl7v2.parser.EncodingCharacters;

/** HAPI's own lets through line feeds, MLLP's frame bytes, and text that looks like an escape sequence. */
final class Hl7Escaping extends DefaultEscaping {
    /** As a whole value, it tells the receiver to delete what it holds. */
    private static final String NULL = "\"\"";

    @Override
    public String escape(String text, EncodingCharacters delimiters) {
        var escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char letter = text.charAt(i);
            if (letter < ' ' || letter == 0x7F || text.equals(NULL)) {
                escaped.append("\\X%02X\\".formatted((int) letter));
            } else {
                escaped.append(super.escape(String.valueOf(letter), delimiters));
            }
        }
        return escaped.toString();
    }
}

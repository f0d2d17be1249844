package org.sonotriage.dicom.data;

/** A coded entry (PS3.3 8.8). */
public record Code(String value, String scheme, String meaning) {
    public Code {
        if (value.length() > 16 || scheme.length() > 16 || meaning.length() > 64) {
            throw new IllegalArgumentException(
                    "a code's value and scheme hold 16 characters, its meaning 64: " + meaning);
        }
    }

    DataSet toItem() {
        return new DataSet()
                .put(Tag.CODE_VALUE, value)
                .put(Tag.CODING_SCHEME_DESIGNATOR, scheme)
                .put(Tag.CODE_MEANING, meaning);
    }
}

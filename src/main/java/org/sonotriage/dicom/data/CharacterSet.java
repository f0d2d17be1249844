package org.sonotriage.dicom.data;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;

/**
 * Specific Character Set (PS3.3 C.12.1.1.2), with the ISO 2022 escapes of PS3.5 6.1.2.5.
 *
 * @param initial what a value starts in
 */
record CharacterSet(Charset initial) {
    /** Formally ASCII, but scanners that name no character set write Latin-1. */
    static final CharacterSet DEFAULT = new CharacterSet(ISO_8859_1);

    private static final String ESCAPE = "\u001B";

    private record Repertoire(String registration, String escape, String charset) {}

    private static final List<Repertoire> REPERTOIRES = List.of(
            new Repertoire("IR 100", "-A", "ISO-8859-1"),
            new Repertoire("IR 101", "-B", "ISO-8859-2"),
            new Repertoire("IR 109", "-C", "ISO-8859-3"),
            new Repertoire("IR 110", "-D", "ISO-8859-4"),
            new Repertoire("IR 144", "-L", "ISO-8859-5"),
            new Repertoire("IR 127", "-G", "ISO-8859-6"),
            new Repertoire("IR 126", "-F", "ISO-8859-7"),
            new Repertoire("IR 138", "-H", "ISO-8859-8"),
            new Repertoire("IR 148", "-M", "ISO-8859-9"),
            new Repertoire("IR 203", "-b", "ISO-8859-15"),
            new Repertoire("IR 166", "-T", "TIS-620"),
            new Repertoire("IR 13", ")I", "JIS_X0201"),
            new Repertoire("IR 87", "$B", "x-JIS0208"),
            new Repertoire("IR 159", "$(D", "JIS_X0212-1990"),
            new Repertoire("IR 149", "$)C", "EUC-KR"),
            new Repertoire("IR 58", "$)A", "GB2312"));

    /** Two-byte sets that take the place of ASCII, so that no value can start in one. */
    private static final List<String> KANJI = List.of("IR 87", "IR 159");

    static CharacterSet of(String terms) {
        String first = terms.split("\\\\", -1)[0].trim().replace('_', ' ');
        if (first.endsWith("IR 192")) {
            return new CharacterSet(UTF_8);
        }
        if (first.equals("GB18030") || first.equals("GBK")) {
            return new CharacterSet(Charset.forName(first));
        }
        return REPERTOIRES.stream()
                .filter(each -> first.endsWith(each.registration()) && !KANJI.contains(each.registration()))
                .map(each -> new CharacterSet(Charset.forName(each.charset())))
                .findFirst()
                .orElse(DEFAULT);
    }

    String decode(ByteBuffer value) {
        String[] runs = ISO_8859_1.decode(value).toString().split(ESCAPE, -1);
        var text = new StringBuilder(decode(runs[0], initial));
        Charset besideAscii = initial;
        for (String run : Arrays.asList(runs).subList(1, runs.length)) {
            var named = REPERTOIRES.stream()
                    .filter(each -> run.startsWith(each.escape()))
                    .findFirst();
            if (named.isEmpty()) {
                // "(B" or "(J": back from kanji to single bytes.
                text.append(decode(run.substring(Math.min(2, run.length())), besideAscii));
                continue;
            }
            Charset charset = Charset.forName(named.get().charset());
            text.append(decode(run.substring(named.get().escape().length()), charset));
            besideAscii = KANJI.contains(named.get().registration()) ? besideAscii : charset;
        }
        return text.toString();
    }

    private static String decode(String rawBytes, Charset charset) {
        return new String(rawBytes.getBytes(ISO_8859_1), charset);
    }
}

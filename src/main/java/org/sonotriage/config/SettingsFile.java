package org.sonotriage.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;

/** The file of settings. Whatever cannot be read as one is refused: passed over, it might be the line that says shadow. */
final class SettingsFile {
    static final Path PATH = Path.of("config/application.properties");

    private static final Pattern KNOWN = Pattern.compile("(sonotriage|quarkus\\.(datasource|http|log|oidc))\\.\\S+");
    private static final Pattern DESTINATION = Pattern.compile("(sonotriage\\.destinations\\.[^.]+)(.*)");
    private static final Pattern ANOTHER_SETTING = Pattern.compile("(?i)(sonotriage|quarkus)\\.[\\w.-]+\\s*=");

    /** Java would drop it, or take it and the next letter for a control character. */
    private static final Pattern STRAY_BACKSLASH =
            Pattern.compile("(?m)^[ \\t]*+[^#!\\s].*(?<!\\\\)(\\\\\\\\)*+\\\\(?![,:=#! ]|u\\p{XDigit}{4}|$)");

    private static final String LOOKALIKES =
            "{[Aa]pplication.yaml,[Aa]pplication.yml,[Aa]pplication.properties,[Ss]onotriage.properties}{,.txt}";

    private SettingsFile() {}

    /** The one under the working folder. */
    static Map<String, String> read(Path folder) throws IOException {
        Path file = folder.resolve(PATH);
        if (Files.notExists(file, NOFOLLOW_LINKS)) {
            refuseLookalikes(folder);
            return Map.of();
        }
        if (Files.isDirectory(file)) {
            throw mistake("it is a folder");
        }
        String text = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
        if (text.contains("\0")) {
            throw mistake("it is not UTF-8 text. Save it as UTF-8, not as UTF-16 or Unicode");
        }
        Matcher backslash = STRAY_BACKSLASH.matcher(text);
        if (backslash.find()) {
            long line = text.substring(0, backslash.end()).lines().count();
            throw mistake("line " + line + " has a single backslash. Write it twice");
        }
        Map<String, String> settings = new HashMap<>();
        for (Map.Entry<String, String> line : linesOf(text)) {
            String name = folded(line.getKey());
            check(name, line.getValue());
            if (!settings.computeIfAbsent(name, first -> line.getValue()).equals(line.getValue())) {
                throw mistake(name + " is set twice, to different values");
            }
        }
        return Map.copyOf(settings);
    }

    private static void check(String name, String value) {
        if ((name + value).contains("\uFFFD")) {
            throw mistake("the line of " + name + " is not UTF-8 text. Save the file as UTF-8");
        }
        if (!KNOWN.matcher(name).matches()) {
            throw mistake("'" + name + "' is not a setting. Their names start with 'sonotriage.', and comments with #");
        }
        // Taken as it stands, it would be a secret that anyone can guess.
        if (value.strip().matches("\\$\\{.*}")) {
            throw mistake(
                    "the value of " + name + " names a variable, which is not looked up. Set it in the environment");
        }
        if (ANOTHER_SETTING.matcher(value).find()) {
            throw mistake("the value of " + name + " runs into another setting. Give each a line of its own");
        }
    }

    /** As Java reads them, but with those of one name all kept. */
    private static List<Map.Entry<String, String>> linesOf(String text) throws IOException {
        List<Map.Entry<String, String>> lines = new ArrayList<>();
        new Properties() {
            @Override
            public synchronized @Nullable Object put(Object name, Object value) {
                lines.add(Map.entry((String) name, (String) value));
                return null;
            }
        }.load(new StringReader(text));
        return lines;
    }

    /** Results wait under a destination's name, so that keeps its capitals. */
    private static String folded(String name) {
        Matcher destination = DESTINATION.matcher(name);
        return destination.matches()
                ? destination.group(1) + destination.group(2).toLowerCase(Locale.ROOT)
                : name.toLowerCase(Locale.ROOT);
    }

    /** Notepad adds ".txt", and other Quarkus programs take YAML. */
    private static void refuseLookalikes(Path folder) throws IOException {
        for (Path place :
                Stream.of("", "config", "Config", "conf").map(folder::resolve).toList()) {
            if (Files.isDirectory(place) && Files.isReadable(place)) {
                try (DirectoryStream<Path> files = Files.newDirectoryStream(place, LOOKALIKES)) {
                    for (Path file : files) {
                        throw new Mistake(folder.relativize(file) + " is not read: settings belong in " + PATH);
                    }
                }
            }
        }
    }

    private static Mistake mistake(String what) {
        return new Mistake(PATH + ": " + what);
    }
}

package org.sonotriage.deployment;

import static org.assertj.core.api.Assertions.assertThat;

import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.sonotriage.config.Settings;

/** The service refuses a name that it does not know, so a renamed setting would keep it from starting. */
class SettingNamesTest {
    private static final Set<String> SETTINGS = ConfigMappings.getProperties(ConfigClass.configClass(Settings.class))
            .keySet();
    private static final Pattern NAME = Pattern.compile("\\bSONOTRIAGE_[A-Z0-9_]+|\\bsonotriage\\.[a-z0-9.-]+(?==)");
    private static final String OF_THE_LAUNCHER = "SONOTRIAGE_CUDA";

    @Test
    void everyNameInTheDeploymentFilesIsASetting() throws IOException {
        Rendered chart = Rendered.from("hospital");
        List<String> names = new ArrayList<>(chart.settings().keySet());
        names.addAll(namesIn(chart.objects().toString()));
        for (Path folder : List.of(Path.of("docker"), Tools.CHART)) {
            try (Stream<Path> files = Files.walk(folder)) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    names.addAll(namesIn(Files.readString(file)));
                }
            }
        }

        assertThat(names).contains("SONOTRIAGE_DATA", "SONOTRIAGE_OIDC_CLIENT_SECRET", "sonotriage.https");
        assertThat(names.stream().filter(name -> !isSetting(name))).containsOnly(OF_THE_LAUNCHER);
    }

    private static List<String> namesIn(String text) {
        return NAME.matcher(text).results().map(MatchResult::group).toList();
    }

    private static boolean isSetting(String name) {
        return SETTINGS.stream()
                .map(setting ->
                        name.contains("_") ? setting.replaceAll("[.-]", "_").toUpperCase(Locale.ROOT) : setting)
                .anyMatch(setting -> name.matches(setting.replace(".", "\\.").replace("*", "\\p{Alnum}+")));
    }
}

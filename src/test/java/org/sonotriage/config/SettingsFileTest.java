package org.sonotriage.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No way of asking for shadow mode may start a service that sends. */
class SettingsFileTest {
    private static final String SECRET = "a$$b ${c} $d, and twelve more";

    @TempDir
    Path folder;

    @Test
    void aFileFromNotepadLosesNoSetting() throws IOException {
        write(
                "\uFEFFsonotriage.Shadow = true\r\n\r\nSonotriage.Dicom-Port: 104\r\nsonotriage.shadow=true\r\n"
                        + "sonotriage.destinations.Archive.Folder=C:\\\\out\r\nsonotriage.results=sr,\\\r\n  seg",
                UTF_8);

        Settings settings = load(Map.of());

        assertThat(settings.shadow()).isTrue();
        assertThat(settings.dicomPort()).isEqualTo(104);
        assertThat(settings.destinations().get("Archive").folder()).contains(Path.of("C:\\out"));
        assertThat(settings.results()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            shadow=true                                          | 'shadow' is not a setting
            sonotraige.shadow=true                               | 'sonotraige.shadow' is not a setting
            SONOTRIAGE_SHADOW=true                               | is not a setting
            %prod.sonotriage.shadow=true                         | is not a setting
            quarkus.sonotriage.shadow=true                       | is not a setting
            sonotriage.shadwo=true                               | sonotriage.shadwo
            sonotriage.shadow                                    | sonotriage.shadow
            sonotriage.admin-password=${ADMIN_PASSWORD}          | names a variable
            [sonotriage]                                         | is not a setting
            sonotriage.shadow=true¶sonotriage.shadow=false       | set twice
            sonotriage.data=data\\¶sonotriage.shadow=true        | runs into another setting
            sonotriage.hl7-facility=A sonotriage.shadow=true     | runs into another setting
            sonotriage.shadow=true¶sonotriage.data=C:\\temp      | line 2 has a single backslash
            quarkus.datasource.jdbc.ulr=x¶quarkus.datasource.username=y | quarkus.datasource.jdbc.url
            """)
    void aLineThatIsNoSettingIsRefused(String lines, String cause) throws IOException {
        write(lines.replace("¶", "\n"), UTF_8);

        assertThatThrownBy(() -> load(Map.of())).hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16", "UTF-16LE", "x-UTF-16LE-BOM", "UTF-32"})
    void aFileThatIsNotUtf8IsRefused(String charset) throws IOException {
        write("sonotriage.shadow=true\n", Charset.forName(charset));

        assertThatThrownBy(() -> load(Map.of())).hasMessageContaining("Save it as UTF-8");
    }

    @Test
    void latin1PassesInACommentAndNotInAValue() throws IOException {
        write("# für C:\\temp\nsonotriage.shadow=true", ISO_8859_1);
        assertThat(load(Map.of()).shadow()).isTrue();

        write("sonotriage.webhook-secret=für immer", ISO_8859_1);
        assertThatThrownBy(() -> load(Map.of())).hasMessageContaining("UTF-8").hasMessageNotContaining("immer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "config/application.properties.txt",
                "config/application.yaml",
                "application.properties",
                "config/sonotriage.properties",
                "conf/application.properties"
            })
    void aFileUnderAnotherNameIsNotPassedOver(String name) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), "sonotriage.shadow=true");

        assertThatThrownBy(() -> load(Map.of())).hasMessageContaining(name + " is not read");
    }

    @Test
    void aLinkThatLeadsNowhereIsNotPassedOver() throws IOException {
        Files.createDirectories(folder.resolve("config"));
        Files.createSymbolicLink(folder.resolve(SettingsFile.PATH), folder.resolve("gone"));

        assertThatThrownBy(() -> load(Map.of())).hasMessageContaining("application.properties");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SONOTRIAGE_SHADWO", "SONOTRAIGE_SHADOW", "SONOTRIAGE_SHADOW_MODE"})
    void aMisspeltVariableIsRefused(String name) {
        assertThatThrownBy(() -> load(Map.of(name, "true"))).hasMessageContaining(name + " is not a setting");
    }

    @Test
    void theVariablesOfOthersAreLeftAlone() throws IOException {
        Settings settings = load(Map.of(
                "SONOTRIAGE_SHADOW", "true",
                "SONOTRIAGE_DESTINATIONS_VNA_FOLDER", "vna",
                "SONOTRIAGE_CALLERS", "A@192.0.2.1",
                "SONOTRIAGE_CUDA", "1",
                "SONOTRIAGE_SERVICE_HOST", "192.0.2.1",
                "SONOTRIAGE_WEB_PORT", "tcp://192.0.2.1:80",
                "SONOS_ROOM", "1"));

        assertThat(settings.shadow()).isTrue();
        assertThat(settings.destinations()).containsOnlyKeys("vna");
    }

    @Test
    void dollarsInASecretStayAsTheyAre() throws IOException {
        write("sonotriage.webhook-secret=" + SECRET, UTF_8);

        Settings settings = load(Map.of("SONOTRIAGE_ADMIN_PASSWORD", SECRET + "\\$"));

        assertThat(settings.webhookSecret()).contains(SECRET);
        assertThat(settings.adminPassword()).contains(SECRET + "\\$");
    }

    private void write(String text, Charset charset) throws IOException {
        Files.createDirectories(folder.resolve("config"));
        Files.writeString(folder.resolve(SettingsFile.PATH), text, charset);
    }

    private Settings load(Map<String, String> environment) throws IOException {
        return Configuration.load(folder, environment, Map.of()).settings();
    }
}

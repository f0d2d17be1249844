package org.sonotriage.deployment;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Properties;

/** The Kubernetes objects that the chart gives for some values. */
record Rendered(List<JsonNode> objects) {
    static Rendered from(String values, String... overrides) throws IOException {
        return new Rendered(
                Tools.documents(Tools.helm("template", values, overrides).finish()));
    }

    List<String> kinds() {
        return objects.stream().map(object -> object.get("kind").asText()).toList();
    }

    JsonNode only(String kind) {
        assertThat(kinds()).containsOnlyOnce(kind);
        return objects.get(kinds().indexOf(kind));
    }

    JsonNode dicomService() {
        return objects.stream()
                .filter(object -> object.at("/metadata/name").asText().endsWith("-dicom"))
                .findFirst()
                .orElseThrow();
    }

    JsonNode pod() {
        return only("Deployment").at("/spec/template/spec");
    }

    JsonNode container() {
        return pod().at("/containers/0");
    }

    Map<String, String> settings() throws IOException {
        var file = new Properties();
        file.load(new StringReader(
                only("ConfigMap").at("/data/application.properties").asText()));
        return file.stringPropertyNames().stream().collect(toMap(name -> name, file::getProperty));
    }
}

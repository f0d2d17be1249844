package org.sonotriage.config;

import static java.util.regex.Pattern.CASE_INSENSITIVE;

import io.smallrye.config.ConfigMappings;
import io.smallrye.config.ConfigMappings.ConfigClass;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.sonotriage.Mistake;

/** The environment. The library passes over a variable that it does not know, so a misspelt one is refused here. */
final class Variables {
    private static final String PREFIX = "SONOTRIAGE";
    private static final Pattern MEANT_FOR_US = Pattern.compile("(SONO[A-Z]*)[_.](.+)", CASE_INSENSITIVE);

    /** The launcher's and the trainer's, and what Kubernetes sets for a Service of our name. */
    private static final Pattern OF_OTHERS =
            Pattern.compile("CUDA|PYTHON|DEBUG|PORT|(.+_)?(SERVICE_(HOST|PORT.*)|PORT_[0-9]+_.+)");

    private static final Pattern SETTINGS = Pattern.compile(
            ConfigMappings.getProperties(ConfigClass.configClass(Settings.class)).keySet().stream()
                    .map(name -> name.substring(PREFIX.length() + 1)
                            .replace("[*]", "")
                            .replaceAll("[.-]", "[_.-]")
                            .replace("*", ".+"))
                    .collect(Collectors.joining("|")),
            CASE_INSENSITIVE);

    private Variables() {}

    static void refuseUnknown(Map<String, String> environment) {
        for (Map.Entry<String, String> variable : environment.entrySet()) {
            Matcher name = MEANT_FOR_US.matcher(variable.getKey());
            if (name.matches()
                    && !variable.getValue().startsWith("tcp://")
                    && isMisspelt(name.group(1), name.group(2))) {
                throw new Mistake("the environment variable " + variable.getKey() + " is not a setting");
            }
        }
    }

    private static boolean isMisspelt(String prefix, String rest) {
        boolean setting = SETTINGS.matcher(rest).matches();
        return prefix.equalsIgnoreCase(PREFIX)
                ? !setting && !OF_OTHERS.matcher(rest).matches()
                : setting;
    }
}

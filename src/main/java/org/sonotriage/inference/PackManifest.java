package org.sonotriage.inference;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.sonotriage.Mistake;

/** {@code pack.json}. It is stored data: docs/packs.md describes the format. */
public record PackManifest(
        int formatVersion,
        String name,
        String version,
        @Nullable Member encoder,
        Stage detector,
        @Nullable Stage surveyor,
        Stage segmenter,
        Stage classifier,
        Calibration calibration,
        Thresholds thresholds,
        TrainingData trainingData) {
    public static final int FORMAT_VERSION = 4;
    public static final String FILE = "pack.json";

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(SerializationFeature.INDENT_OUTPUT)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .build();

    public PackManifest {
        requireAll(
                "name, version, detector, segmenter, classifier, calibration, thresholds and trainingData",
                name,
                version,
                detector,
                segmenter,
                classifier,
                calibration,
                thresholds,
                trainingData);
        requireName(name, version);
        if (detector.view() != View.WHOLE || (surveyor != null && surveyor.view() != View.WHOLE)) {
            throw new IllegalArgumentException("the view of the detector and the surveyor must be WHOLE");
        }
    }

    /** What a stage is shown. */
    public enum View {
        WHOLE,
        /** A square around the lesion. */
        CROP,
        /** A square around the box that was proposed for it: the segmenter's crop, which need not be encoded again. */
        PROPOSAL,
        /** The lesion's own box, stretched to a square. */
        BOX
    }

    /**
     * One step of the analysis.
     *
     * @param context a crop's side, as a multiple of the lesion's longer side
     * @param heatMap the output, if the graphs have one, that maps where the evidence lies
     * @param refinement of a segmenter's doubtful outlines
     * @param surroundings the size at which a classifier also sees the whole picture
     */
    public record Stage(
            View view,
            double context,
            int size,
            List<Preparation> preparation,
            List<Member> members,
            @Nullable String heatMap,
            @Nullable Refinement refinement,
            @Nullable Integer surroundings) {
        public Stage {
            requireAll("a stage's view, preparation and members", view, preparation, members);
            requireSound(size, context, preparation, members);
            requireSound(Objects.requireNonNullElse(surroundings, size), context, preparation, members);
        }

        public static void requireSound(int size, double context, List<Preparation> preparation, List<?> members) {
            if (size < 16
                    || size > 2048
                    || context < 1
                    || context > 8
                    || members.isEmpty()
                    || !preparation.contains(Preparation.RESIZE)) {
                throw new IllegalArgumentException(
                        "a stage needs a size from 16 to 2048, a context from 1 to 8, a member and the step RESIZE");
            }
        }
    }

    /** One network of a stage, and perhaps another form of it that suits a GPU. */
    public record Member(Graph graph, @Nullable Graph cuda) {
        public Member {
            requireAll("a member's graph", graph);
        }

        public Graph inFloats() {
            return Objects.requireNonNullElse(cuda, graph);
        }

        Graph graphFor(Device device) {
            return device.kind() == Device.Kind.CUDA ? inFloats() : graph;
        }

        public List<Graph> graphs() {
            return cuda == null ? List.of(graph) : List.of(graph, cuda);
        }
    }

    /** An ONNX file in the pack's folder. */
    public record Graph(String file, String sha256) {
        public Graph {
            requireAll("a graph's file and sha256", file, sha256);
            if (!file.matches("\\w[\\w.-]*")) {
                throw new IllegalArgumentException("'" + file + "' is not the name of a file in the pack");
            }
        }
    }

    /**
     * Platt scaling of the networks' odds of malignant against benign.
     *
     * @param fading the power by which a doubtful candidate's probability falls with its confidence; 1 if absent
     * @param trustedFrom the confidence below which it falls; the threshold for marking if absent
     */
    public record Calibration(
            double slope,
            double intercept,
            @Nullable Double fading,
            @Nullable Double trustedFrom) {
        public static final Calibration NONE = new Calibration(1, 0);

        public Calibration {
            if (!(slope > 0)) {
                throw new IllegalArgumentException("the calibration's slope must be above 0");
            }
            if (fading != null && !(fading > 0)) {
                throw new IllegalArgumentException("fading must be above 0");
            }
            if (trustedFrom != null && !(0 < trustedFrom && trustedFrom <= 1)) {
                throw new IllegalArgumentException("trustedFrom must be above 0, and at most 1");
            }
        }

        public Calibration(double slope, double intercept) {
            this(slope, intercept, null, null);
        }

        public Calibration scaling(double newSlope, double newIntercept) {
            return new Calibration(newSlope, newIntercept, fading, trustedFrom);
        }

        /** The share of its probability that a candidate of this confidence keeps. */
        public double trust(double confidence, double markedFrom) {
            double share = confidence / Objects.requireNonNullElse(trustedFrom, markedFrom);
            return Math.pow(Math.min(1, share), Objects.requireNonNullElse(fading, 1.0));
        }

        public double probability(double logOdds) {
            return 1 / (1 + Math.exp(-(slope * logOdds + intercept)));
        }
    }

    /**
     * Where marks and priorities begin.
     *
     * @param proposal the least detector score at which a box is looked into
     * @param lesion the least confidence at which a candidate is marked, whatever its probability
     * @param alwaysHigh the score at which one image makes a study HIGH, however many others it has
     * @param unfamiliar the strangeness from which an image is flagged; null for never
     * @param studies null in a pack from before studies had a score of their own
     */
    public record Thresholds(
            double proposal,
            double lesion,
            double medium,
            double high,
            double alwaysHigh,
            @Nullable Double unfamiliar,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            StudyCalibration studies) {
        private static final double USUAL_ALWAYS_HIGH = 0.9;

        public Thresholds {
            if (!(0 < medium && medium <= high && high < 1)) {
                throw new IllegalArgumentException("thresholds must lie between 0 and 1, with medium at most high, but"
                        + " medium is " + medium + " and high is " + high);
            }
            if (!(0 <= proposal && proposal < 1 && 0 < lesion && lesion < 1 && 0 < alwaysHigh && alwaysHigh < 1)) {
                throw new IllegalArgumentException("proposal, lesion and alwaysHigh must lie between 0 and 1");
            }
            if (unfamiliar != null && !(unfamiliar > 0)) {
                throw new IllegalArgumentException("unfamiliar must be above 0");
            }
            alwaysHigh = Math.max(high, alwaysHigh);
        }

        public Thresholds(double proposal, double lesion, double medium, double high) {
            this(proposal, lesion, medium, high, USUAL_ALWAYS_HIGH, null, null);
        }

        @JsonCreator
        static Thresholds read(
                @JsonProperty("proposal") double proposal,
                @JsonProperty("lesion") double lesion,
                @JsonProperty("medium") double medium,
                @JsonProperty("high") double high,
                @JsonProperty("alwaysHigh") @Nullable Double alwaysHigh,
                @JsonProperty("unfamiliar") @Nullable Double unfamiliar,
                @JsonProperty("studies") @Nullable StudyCalibration studies) {
            return new Thresholds(
                    proposal,
                    lesion,
                    medium,
                    high,
                    Objects.requireNonNullElse(alwaysHigh, USUAL_ALWAYS_HIGH),
                    unfamiliar,
                    studies);
        }

        public Thresholds movedTo(double newMedium, double newHigh) {
            return new Thresholds(proposal, lesion, newMedium, newHigh, alwaysHigh, unfamiliar, studies);
        }

        public Thresholds alwaysHighFrom(double score) {
            return new Thresholds(proposal, lesion, medium, high, score, unfamiliar, studies);
        }

        public Thresholds unfamiliarFrom(@Nullable Double strangeness) {
            return new Thresholds(proposal, lesion, medium, high, alwaysHigh, strangeness, studies);
        }

        public Thresholds forStudies(StudyCalibration fitted) {
            return new Thresholds(proposal, lesion, medium, high, alwaysHigh, unfamiliar, fitted);
        }

        /** Where HIGH begins for this share of studies. It never begins below MEDIUM. */
        double highFor(int percent, double fromMedium) {
            if (studies == null) {
                throw new IllegalArgumentException(
                        "this pack cannot tell what share of studies a threshold makes HIGH: calibrate it first");
            }
            return Math.max(fromMedium, studies.highFor(percent));
        }

        public boolean isUnfamiliar(double strangeness) {
            return unfamiliar != null && strangeness >= unfamiliar;
        }
    }

    /** What the networks learned from, and how many other images set calibration and thresholds. */
    public record TrainingData(List<String> sources, int images, int validationImages) {}

    public static PackManifest read(Path folder) throws IOException {
        Path file = folder.resolve(FILE);
        if (!Files.isRegularFile(file)) {
            throw new Mistake("there is no model pack at " + folder + ": " + FILE + " is missing");
        }
        try {
            JsonNode tree = JSON.readTree(file.toFile());
            int format = tree.path("formatVersion").asInt();
            if (format < 1 || format > FORMAT_VERSION) {
                throw new Mistake(
                        file + " has format version " + format + ", and this release reads 1 to " + FORMAT_VERSION);
            }
            return JSON.treeToValue(tree, PackManifest.class);
        } catch (JacksonException e) {
            throw new Mistake(file + " is not valid: " + explain(e), e);
        }
    }

    /** The place and the cause, without Jackson's class names. */
    public static String explain(JacksonException fault) {
        String place = fault instanceof JsonMappingException mapping
                ? mapping.getPath().stream()
                        .map(JsonMappingException.Reference::getFieldName)
                        .filter(Objects::nonNull)
                        .collect(Collectors.joining("."))
                : "line " + fault.getLocation().getLineNr();
        String cause = fault.getCause() instanceof IllegalArgumentException broken
                ? broken.getMessage()
                : fault.getOriginalMessage();
        return (place.isEmpty() ? "" : place + ": ")
                + String.valueOf(cause)
                        .replaceFirst("^Cannot map `null` into type.*", "a value must be given")
                        .replaceAll("`?(class )?org\\.sonotriage[\\w.$]*[.$](\\w+)`?", "$2");
    }

    public PackManifest calibrated(Calibration fitted, Thresholds chosen) {
        return new PackManifest(
                formatVersion,
                name,
                version,
                encoder,
                detector,
                surveyor,
                segmenter,
                classifier,
                fitted,
                chosen,
                trainingData);
    }

    /** In today's format. */
    public PackManifest with(String newVersion, TrainingData data) {
        return new PackManifest(
                FORMAT_VERSION,
                name,
                newVersion,
                encoder,
                detector,
                surveyor,
                segmenter,
                classifier,
                calibration,
                thresholds,
                data);
    }

    public PackManifest with(Thresholds chosen) {
        return calibrated(calibration, chosen);
    }

    /** With a site's own thresholds, where it has any. They decide marks too, so they count in the digest. */
    public PackManifest movedTo(Optional<Double> medium, Optional<Double> high, Optional<Integer> highPercent) {
        Mistake.unless(
                high.isEmpty() || highPercent.isEmpty(),
                "set HIGH by its threshold or by its share of studies, not both");
        try {
            double newMedium = medium.orElse(thresholds.medium());
            Optional<Double> newHigh =
                    high.or(() -> highPercent.map(percent -> thresholds.highFor(percent, newMedium)));
            return with(thresholds.movedTo(newMedium, newHigh.orElse(thresholds.high())));
        } catch (IllegalArgumentException e) {
            throw new Mistake(String.valueOf(e.getMessage()), e);
        }
    }

    public void write(Path folder) throws IOException {
        Files.writeString(folder.resolve(FILE), JSON.writeValueAsString(this) + "\n");
    }

    public String title() {
        return name + " " + version;
    }

    /** Changes with anything that could change a result. */
    public String digest() {
        return DigestUtils.sha256Hex(JSON.valueToTree(this).toString());
    }

    public static void requireName(String name, String version) {
        if (!name.matches("[\\w.+ -]{1,32}") || !version.matches("[\\w.+-]{1,16}")) {
            throw new IllegalArgumentException(
                    "name and version take up to 32 and 16 letters, digits, dots and hyphens");
        }
    }

    public static void requireAll(String names, @Nullable Object... values) {
        for (Object value : values) {
            if (value == null) {
                throw new IllegalArgumentException(names + " must be given");
            }
        }
    }
}

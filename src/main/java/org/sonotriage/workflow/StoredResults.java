package org.sonotriage.workflow;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.sonotriage.analysis.ImageResult;
import org.sonotriage.inference.PackManifest;
import org.sonotriage.study.Study;

/** Image results as the database holds them, and studies put together from those. */
record StoredResults(Spool spool, PackManifest pack) {
    private static final ObjectMapper JSON =
            new ObjectMapper().setVisibility(PropertyAccessor.IS_GETTER, Visibility.NONE);

    /** Without the file's path, so that the data folder can move. */
    static String toJson(ImageResult result) {
        return JSON.<ObjectNode>valueToTree(result).without("file").toString();
    }

    static ImageResult fromJson(String json, String file) {
        try {
            return JSON.treeToValue(((ObjectNode) JSON.readTree(json)).put("file", file), ImageResult.class);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Of the images that have a result by now. */
    Study studyOf(StudyRow study) {
        List<ImageResult> results = ImageRow.inOrderOfArrival(study.id).stream()
                .flatMap(image ->
                        Optional.ofNullable(image.result)
                                .map(json -> fromJson(
                                        json, spool.path(image.spoolName).toString()))
                                .stream())
                .toList();
        Study own = Study.of(study.uid, results, pack.thresholds());
        return StudyRow.count("uid", study.uid) > 1 ? own.inConflict(Study.ANOTHER_PATIENT) : own;
    }
}

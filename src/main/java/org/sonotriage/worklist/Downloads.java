package org.sonotriage.worklist;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.quarkus.narayana.jta.QuarkusTransaction;
import jakarta.inject.Singleton;
import java.util.List;
import org.sonotriage.Mistake;
import org.sonotriage.access.Audit;
import org.sonotriage.access.Audit.Event;
import org.sonotriage.store.AssembledStudy;
import org.sonotriage.store.Assembler;
import org.sonotriage.store.Delivery;
import org.sonotriage.store.ImageRepository;
import org.sonotriage.store.Outbox;
import org.sonotriage.store.StoredStudy;
import org.sonotriage.store.StudyRepository;
import org.sonotriage.study.ResultsJson;

/** A study's results as files. */
@Singleton
public record Downloads(
        StudyRepository studies,
        ImageRepository images,
        Assembler assembler,
        Outbox outbox,
        Audit audit,
        ObjectMapper json) {
    /** {@code results.json}, with each image named by its UID and not by where it is kept. */
    public JsonNode results(long studyId) {
        return QuarkusTransaction.joiningExisting().call(() -> results(studies.get(studyId)));
    }

    public byte[] result(long deliveryId) {
        return QuarkusTransaction.joiningExisting().call(() -> {
            Delivery delivery = outbox.findByIdOptional(deliveryId)
                    .filter(Delivery::isDownloadable)
                    .orElseThrow(() -> new Mistake.NotFound("That result is no longer kept."));
            audit.record(
                    Event.DOWNLOADED_RESULT,
                    studies.get(delivery.studyId()).uid(),
                    delivery.kind().name());
            return delivery.content().orElseThrow();
        });
    }

    private JsonNode results(StoredStudy stored) {
        // What has been analysed so far could read as an all-clear.
        if (images.anyWaiting(stored)) {
            throw new Mistake.NotFound("There are no results yet: images still wait for analysis.");
        }
        audit.record(Event.DOWNLOADED_RESULT, stored.uid(), "results.json");
        AssembledStudy assembled = assembler.assemble(stored);
        JsonNode results = json.valueToTree(ResultsJson.of(
                List.of(assembled.study().withoutResends()), assembled.pack().title()));
        // A result is a record: these stand as they were made, whatever has changed since.
        ((ObjectNode) results.at("/studies/0"))
                .put("priority", stored.priority().name())
                .put("reason", stored.rating().reason());
        results.findParents("file")
                .forEach(image -> ((ObjectNode) image)
                        .put("file", image.path("sopInstanceUid").asText("unknown") + ".dcm"));
        return results;
    }
}

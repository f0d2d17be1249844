package org.sonotriage.testing;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;

/** An independent HL7 receiver, python-hl7, on a loopback port. */
public final class Ris implements AutoCloseable {
    /** As python-hl7 read it, with the code that it answered. The urgency is OBR-27.6. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Message(
            String id,
            String patientId,
            String familyName,
            String accession,
            String urgency,
            @JsonProperty("PRIORITY") String priority,
            @JsonProperty("113014") String studyUid,
            String answer,
            String text) {}

    public final int port;
    private final Path answer;
    private final Run process;

    public Ris(Path folder) throws IOException {
        this(folder, Run.freePort());
    }

    /** For mutual TLS, give a certificate, its key and the trusted issuer. */
    public Ris(Path folder, int port, Path... pem) throws IOException {
        this.port = port;
        answer = Files.createDirectories(folder).resolve("answer-" + port);
        answer("AA");
        process = Run.of(Peers.python(), "src/test/python/ris.py", port, answer)
                .with((Object[]) pem)
                .start()
                .awaitOutput("listening");
    }

    public String address() {
        return "127.0.0.1:" + port;
    }

    /** From now on: AA, AE, AR and so on. */
    public void answer(String code) throws IOException {
        Files.move(
                Files.writeString(answer.resolveSibling("next-" + port), code), answer, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Refused ones too. */
    public List<Message> received() throws IOException {
        List<Message> messages = new ArrayList<>();
        for (String line : process.output().lines().toList()) {
            if (line.startsWith("{") && line.endsWith("}")) {
                messages.add(new ObjectMapper().readValue(line, Message.class));
            }
        }
        return messages;
    }

    public List<Message> awaitMessages(int count) {
        return await().atMost(Run.PATIENCE).until(this::received, messages -> messages.size() >= count);
    }

    @Override
    public void close() {
        process.close();
    }
}

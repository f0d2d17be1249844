package org.sonotriage.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;

import ca.uhn.hl7v2.HL7Exception;
import ca.uhn.hl7v2.llp.LLPException;
import ca.uhn.hl7v2.llp.MinLLPReader;
import ca.uhn.hl7v2.llp.MinLLPWriter;
import ca.uhn.hl7v2.preparser.PreParser;
import java.io.EOFException;
import java.io.IOException;
import java.time.Duration;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.net.Link;
import org.sonotriage.dicom.net.UnreachableException;

/** An HL7 v2 message in UTF-8 over MLLP, each on a connection of its own. No failure quotes what the receiver said. */
public record MllpDestination(
        String host, int port, @Nullable SSLContext tls) implements Destination {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int ANSWER_BYTES = 1 << 16;
    private static final String NOT_HL7 =
            "its answer is not an HL7 acknowledgement: check the port, and whether it uses TLS";

    @Override
    public void deliver(Parcel parcel) throws IOException {
        String message = new String(parcel.bytes(), UTF_8);
        String controlId = field(message, "MSH-10");
        if (controlId.isEmpty()) {
            throw new IOException("the message for " + this + " is not HL7 with a control ID");
        }
        String answer = exchange(message);
        String code = field(answer, "MSA-1");
        if (!code.matches("[AC][AER]")) {
            throw new IOException(this + ": " + NOT_HL7);
        }
        if (!code.endsWith("A")) {
            throw new IOException(this + ": it answered " + code + ": see its own log for why");
        }
        if (!field(answer, "MSA-2").equals(controlId)) {
            throw new IOException(this + ": it acknowledged another message: its MSA-2 must repeat our MSH-10");
        }
    }

    @Override
    public void test() throws IOException {
        connect().close();
    }

    @Override
    public String toString() {
        return host + ":" + port;
    }

    private Link connect() throws UnreachableException {
        return Link.to(toString(), host, port, tls, TIMEOUT);
    }

    private String exchange(String message) throws IOException {
        Link link = connect();
        try {
            new MinLLPWriter(link.out(), UTF_8).writeMessage(message);
            var in = BoundedInputStream.builder()
                    .setInputStream(link.in())
                    .setMaxCount(ANSWER_BYTES)
                    .get();
            String answer = new MinLLPReader(in, UTF_8).getMessage();
            if (answer == null) {
                throw new EOFException();
            }
            return answer;
        } catch (LLPException e) {
            throw new IOException(this + ": " + NOT_HL7);
        } catch (SSLHandshakeException e) {
            // Under TLS 1.3 a client learns only now that its certificate was refused.
            throw new UnreachableException(this + ": " + link.explain(e), e);
        } catch (IOException e) {
            throw new IOException(this + ": no acknowledgement: " + link.explain(e), e);
        } finally {
            link.close();
        }
    }

    private static String field(String message, String path) {
        try {
            // Anything else might be taken for XML, whose entities can reach out.
            return message.startsWith("MSH")
                    ? Objects.requireNonNullElse(PreParser.getFields(message.replaceAll("[\r\n]+", "\r"), path)[0], "")
                    : "";
        } catch (HL7Exception | RuntimeException e) {
            return "";
        }
    }
}

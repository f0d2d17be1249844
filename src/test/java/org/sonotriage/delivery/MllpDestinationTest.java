package org.sonotriage.delivery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.report.alert.Alert;
import org.sonotriage.testing.Certificates;
import org.sonotriage.testing.Ris;
import org.sonotriage.testing.Run;

class MllpDestinationTest {
    private static final Parcel MESSAGE = Parcel.of(Alert.withdrawal(
                    "1.2",
                    new DataSet().put(Tag.PATIENT_ID, "P4711").put(Tag.ACCESSION_NUMBER, "A1"),
                    ZonedDateTime.parse("2027-01-02T09:30Z"))
            .toHl7("", ""));

    @Test
    void onlyAPositiveAcknowledgementCounts(@TempDir Path folder) throws IOException {
        var pem = new Certificates(folder);
        Destination destination;
        try (var ris = new Ris(folder, Run.freePort(), pem.local.certificate(), pem.local.key(), pem.authority)) {
            destination = new MllpDestination("127.0.0.1", ris.port, pem.context(pem.local));
            destination.test();
            destination.deliver(MESSAGE);
            ris.answer("AE");
            assertThatThrownBy(() -> destination.deliver(MESSAGE))
                    .isExactlyInstanceOf(IOException.class)
                    .hasMessageContaining("answered AE")
                    .hasMessageNotContaining("P4711");
            ris.answer("CA");
            destination.deliver(MESSAGE);
            assertThatThrownBy(() -> new MllpDestination("127.0.0.1", ris.port, pem.anonymous()).deliver(MESSAGE))
                    .isInstanceOf(IOException.class);
            assertThat(ris.received()).extracting(Ris.Message::answer).containsExactly("AA", "AE", "CA");
        }
        assertThatThrownBy(() -> destination.deliver(MESSAGE)).isInstanceOf(UnreachableException.class);
    }

    @Test
    void anAnswerThatIsNotForThisMessageIsAFailure() throws IOException {
        String ack = "\u000BMSH|^~\\&|||||||ACK|1|P|2.5.1\rMSA|";
        var causes = Map.of(
                ack + "AA|other\r\u001C\r",
                "another message",
                ack + "P4711|other\r\u001C\r",
                "not an HL7 acknowledgement",
                "HTTP/1.1 400 P4711",
                "not an HL7 acknowledgement",
                ack + "AA|" + "x".repeat(100_000),
                "acknowledgement",
                "",
                "no acknowledgement");
        for (var entry : causes.entrySet()) {
            try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
                new Thread(() -> answerOnce(listener, entry.getKey())).start();
                assertThatThrownBy(
                                () -> new MllpDestination("127.0.0.1", listener.getLocalPort(), null).deliver(MESSAGE))
                        .isExactlyInstanceOf(IOException.class)
                        .hasMessageContaining(entry.getValue())
                        .hasMessageNotContaining("P4711");
            }
        }
    }

    private static void answerOnce(ServerSocket listener, String answer) {
        try (var socket = listener.accept()) {
            socket.getOutputStream().write(answer.getBytes(UTF_8));
            socket.shutdownOutput();
            socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (IOException e) {
            // The client hangs up on an answer that is too long.
        }
    }
}

package org.sonotriage.testing;

import java.io.IOException;
import java.nio.file.Path;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.DicomClient;
import org.sonotriage.dicom.net.Peer;

/** The service, started as an administrator would, with a short quiet period. */
public record Served(Run process, int dicomPort, int httpPort) implements AutoCloseable {
    public static Served in(Path data, Object... options) {
        return start(Run.sonotriage("serve", "--data", data).with(options));
    }

    public static Served start(Run serve) {
        return launch(serve).awaitReady();
    }

    public static Served launch(Run serve) {
        int dicomPort = Run.freePort();
        int httpPort = Run.freePort();
        return new Served(
                serve.with("--dicom-port", dicomPort, "--http-port", httpPort)
                        .env("SONOTRIAGE_QUIET_PERIOD", "2s")
                        .start(),
                dicomPort,
                httpPort);
    }

    public Served awaitReady() {
        process.awaitOutput("Ready as");
        return this;
    }

    public DicomClient calledAs(String aeTitle) {
        return new DicomClient("SCANNER", new Peer(aeTitle, "127.0.0.1", dicomPort));
    }

    public void send(DataSet... images) throws IOException {
        for (DataSet image : images) {
            calledAs("SONOTRIAGE").store(DicomFile.of(image));
        }
    }

    public Run storescu(Object... arguments) {
        return Run.of(Peers.program("storescu"), "-aec", "SONOTRIAGE", "127.0.0.1", dicomPort)
                .with(arguments)
                .finish();
    }

    @Override
    public void close() {
        process.close();
    }
}

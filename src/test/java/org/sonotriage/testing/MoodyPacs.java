package org.sonotriage.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.parsing.DataSetReader;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.dicom.net.Rejection;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;

/** A PACS on loopback that keeps what it is sent, when it is in the mood. */
public final class MoodyPacs implements StorageService, AutoCloseable {
    public enum Mood {
        WELL,
        DOWN,
        SLOW,
        REFUSING,
        /** It stores the object, and then says that it did not. */
        FORGETFUL
    }

    public final int port = Run.freePort();

    /** Every copy of every object, in order of arrival. */
    public final List<DataSet> stored = new CopyOnWriteArrayList<>();

    private final DicomServer.Options options;
    private volatile Mood mood = Mood.DOWN;
    private DicomServer server;

    public MoodyPacs(DicomServer.Options options) throws IOException {
        this.options = options;
        be(Mood.WELL);
    }

    public String address() {
        return "PACS@127.0.0.1:" + port;
    }

    public void be(Mood next) throws IOException {
        if (mood == Mood.DOWN && next != Mood.DOWN) {
            server = DicomServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), options);
            server.start(this);
        } else if (mood != Mood.DOWN && next == Mood.DOWN) {
            server.close();
        }
        mood = next;
    }

    /** Each report once. */
    public List<DataSet> reports() {
        return stored.stream()
                .filter(object -> object.text(Tag.MODALITY).equals("SR"))
                .distinct()
                .toList();
    }

    /** The SOP Instance UIDs of the images that a report speaks of. */
    public static Set<String> evidenceOf(DataSet report) {
        return report.items(Tag.CURRENT_REQUESTED_PROCEDURE_EVIDENCE_SEQUENCE).stream()
                .flatMap(study -> study.items(Tag.REFERENCED_SERIES_SEQUENCE).stream())
                .flatMap(series -> series.items(Tag.REFERENCED_SOP_SEQUENCE).stream())
                .map(image -> image.text(Tag.REFERENCED_SOP_INSTANCE_UID))
                .collect(Collectors.toSet());
    }

    @Override
    public Optional<Rejection> screen(Caller caller) {
        return Optional.empty();
    }

    @Override
    public boolean accepts(String sopClassUid) {
        return true;
    }

    @Override
    public Status store(Request request) {
        Mood now = mood;
        try {
            DataSet object =
                    DataSetReader.read(ByteBuffer.wrap(request.dataSet().readAllBytes()), request.syntax());
            if (now != Mood.REFUSING) {
                stored.add(object);
            }
            Thread.sleep(now == Mood.SLOW ? 1500 : 0);
        } catch (IOException | InterruptedException e) {
            return Status.outOfResources("cut short");
        }
        return now == Mood.REFUSING || now == Mood.FORGETFUL ? Status.outOfResources("disk full") : Status.SUCCESS;
    }

    @Override
    public void close() throws IOException {
        be(Mood.DOWN);
    }
}

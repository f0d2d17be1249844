package org.sonotriage.bench;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.DicomServer;
import org.sonotriage.dicom.net.Rejection;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;

/** A PACS on loopback that keeps nothing but the time at which each study's report came. */
final class Sink implements StorageService, Closeable {
    private final DicomServer server = DicomServer.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    private final Map<String, CompletableFuture<Long>> reports = new ConcurrentHashMap<>();

    private Sink() throws IOException {}

    static Sink start() throws IOException {
        var sink = new Sink();
        sink.server.start(sink);
        return sink;
    }

    int port() {
        return server.port();
    }

    /** In {@link System#nanoTime}. A report is the last result that is sent. */
    CompletableFuture<Long> reportOn(DataSet object) {
        return reports.computeIfAbsent(object.text(Tag.STUDY_INSTANCE_UID), study -> new CompletableFuture<>());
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
        try {
            byte[] content = request.dataSet().readAllBytes();
            if (request.sopClassUid().equals(SopClass.COMPREHENSIVE_SR.uid())) {
                reportOn(DicomFile.read(request.syntax(), ByteBuffer.wrap(content))
                                .dataSet())
                        .complete(System.nanoTime());
            }
            return Status.SUCCESS;
        } catch (IOException e) {
            return Status.cannotUnderstand(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}

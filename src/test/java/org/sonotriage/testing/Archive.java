package org.sonotriage.testing;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.Rejection;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.StorageService;
import org.sonotriage.dicom.web.StowRequest;

/** Takes everything, and keeps it in memory. */
public class Archive implements StorageService, StowRequest.Store {
    public final List<byte[]> stored = new CopyOnWriteArrayList<>();
    public final List<String> failedHandshakes = new CopyOnWriteArrayList<>();
    public volatile Status answer = Status.SUCCESS;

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
        return store(
                new DicomFile.Head(request.sopClassUid(), request.sopInstanceUid(), request.syntax()),
                request.dataSet());
    }

    @Override
    public Status store(DicomFile.Head head, InputStream dataSet) {
        try {
            stored.add(dataSet.readAllBytes());
            return answer;
        } catch (IOException e) {
            return Status.outOfResources("broken off");
        }
    }

    @Override
    public void handshakeFailed(InetAddress address, String why) {
        failedHandshakes.add(why);
    }
}

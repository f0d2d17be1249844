package org.sonotriage.dicom.net;

import java.io.InputStream;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Supplier;
import org.sonotriage.dicom.data.TransferSyntax;

/** What an application decides for a {@link DicomServer}. Called from many threads. */
public interface StorageService {
    /** One C-STORE request. Its data set is still on the wire. */
    record Request(
            Caller caller, String sopClassUid, String sopInstanceUid, TransferSyntax syntax, InputStream dataSet) {}

    Optional<Rejection> screen(Caller caller);

    boolean accepts(String sopClassUid);

    Status store(Request request);

    /** Comes before any other call, with a way to ask how full the server is. */
    default void started(Supplier<Occupancy> occupancy) {}

    /** A caller that got no further than TLS, and so has no AE title. */
    default void handshakeFailed(InetAddress address, String why) {}
}

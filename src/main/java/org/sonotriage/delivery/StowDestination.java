package org.sonotriage.delivery;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.net.RefusedClassException;
import org.sonotriage.dicom.net.Status;
import org.sonotriage.dicom.net.UnreachableException;
import org.sonotriage.dicom.web.StowOutcome;

/** By STOW-RS (PS3.18 10.5), one instance to a request. */
public final class StowDestination implements Destination {
    /** What servers say to a request that holds no instance, once the URL and the credentials have passed. */
    private static final Set<Integer> NOTHING_TO_STORE = Set.of(400, 409, 415, 422);

    private final HttpEndpoint studies;
    private final Optional<String> authorization;

    public StowDestination(URI baseUrl, Optional<String> authorizationHeader, SSLContext tls) {
        if (!authorizationHeader.orElse("").matches("[ -~]*")) {
            throw new IllegalArgumentException("the Authorization header must be one line of ASCII");
        }
        // Before any query, and after any slash.
        studies = new HttpEndpoint(URI.create(baseUrl.toString().replaceFirst("/*(?=[?#]|$)", "/studies")), tls);
        authorization = authorizationHeader;
    }

    @Override
    public void deliver(Parcel parcel) throws IOException {
        String sopClassUid;
        try (var file = parcel.open()) {
            sopClassUid = DicomFile.readHead(file).sopClassUid();
        }
        HttpEndpoint.Answer answer = send(parcel);
        Optional<Status> status = StowOutcome.statusIn(answer.body().toByteArray());
        if (status.isPresent()) {
            status.get().requireStored(toString(), sopClassUid);
        }
        if (answer.status() == 415) {
            throw new RefusedClassException(this + " refused " + SopClass.titleOf(sopClassUid) + " with HTTP 415");
        }
        boolean storedBefore = answer.status() == 409 && status.filter(Status::isDuplicate).isPresent();
        if (!answer.isSuccess() && !storedBefore) {
            throw studies.failure(answer);
        }
        if (status.isEmpty()) {
            throw new IOException(this + ": its answer does not list the object as stored, in DICOM JSON:"
                    + " check that the URL is the root of a DICOMweb service");
        }
    }

    @Override
    public void test() throws IOException {
        String boundary = UUID.randomUUID().toString();
        HttpEndpoint.Answer answer = post(boundary, "--" + boundary + "--\r\n", Parcel.of(new byte[0]), "");
        if (!answer.isSuccess() && !NOTHING_TO_STORE.contains(answer.status())) {
            throw studies.failure(answer);
        }
    }

    @Override
    public String toString() {
        return studies.toString();
    }

    private HttpEndpoint.Answer send(Parcel parcel) throws IOException {
        String boundary = UUID.randomUUID().toString();
        String before = "--" + boundary + "\r\nContent-Type: application/dicom\r\n\r\n";
        try {
            return post(boundary, before, parcel, "\r\n--" + boundary + "--\r\n");
        } catch (UnreachableException e) {
            throw e;
        } catch (IOException e) {
            // A server that turns a large upload away hangs up before its status can be read. A small one gets it.
            test();
            throw e;
        }
    }

    private HttpEndpoint.Answer post(String boundary, String before, Parcel parcel, String after) throws IOException {
        Map<String, String> headers = new HashMap<>();
        headers.put("Content-Type", "multipart/related; type=\"application/dicom\"; boundary=" + boundary);
        headers.put("Accept", "application/dicom+json");
        authorization.ifPresent(value -> headers.put("Authorization", value));
        try (var content = parcel.open()) {
            var body = new SequenceInputStream(ascii(before), new SequenceInputStream(content, ascii(after)));
            return studies.post(headers, body, before.length() + parcel.size() + after.length());
        }
    }

    private static InputStream ascii(String text) {
        return new ByteArrayInputStream(text.getBytes(US_ASCII));
    }
}

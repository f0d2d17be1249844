package org.sonotriage.delivery;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import javax.net.ssl.SSLContext;
import org.apache.commons.io.IOUtils;
import org.sonotriage.dicom.data.Content;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.TransferSyntax;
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
        var encodings = Encodings.of(parcel);
        try {
            store(encodings.head().sopClassUid(), new Content(parcel.size(), parcel.open()));
        } catch (UnreachableException e) {
            throw e;
        } catch (IOException e) {
            // There is no negotiation, and the one syntax that every server must take is this (PS3.18 8.7.3).
            TransferSyntax plain = TransferSyntax.EXPLICIT_VR_LITTLE_ENDIAN;
            if (e instanceof RefusedClassException && encodings.head().syntax() != plain) {
                storeAnew(encodings, plain, e);
            } else if (encodings.isSloppy()) {
                storeAnew(encodings, encodings.writableSyntax(), e);
            } else {
                throw e;
            }
        }
    }

    private void storeAnew(Encodings encodings, TransferSyntax syntax, IOException refusal) throws IOException {
        // The HTTP client does not tell why a body broke off, so a frame that is damaged must show first.
        try (Content trial = encodings.anewIn(syntax)) {
            IOUtils.consume(trial.bytes());
        } catch (DicomException e) {
            throw new RefusedClassException(refusal.getMessage() + ", and it cannot be converted: " + e.getMessage());
        }
        DicomFile.Head head = encodings.head();
        Content start = Content.of(DicomFile.head(head.sopClassUid(), head.sopInstanceUid(), syntax));
        store(head.sopClassUid(), Content.joining(List.of(start, encodings.anewIn(syntax))));
    }

    private void store(String sopClassUid, Content file) throws IOException {
        HttpEndpoint.Answer answer = send(file);
        Optional<Status> status = StowOutcome.statusIn(answer.body().toByteArray());
        if (status.isPresent()) {
            status.get().requireStored(toString(), sopClassUid);
        }
        if (answer.status() == 415) {
            throw new RefusedClassException(this + " refused " + SopClass.titleOf(sopClassUid) + " with HTTP 415");
        }
        boolean storedBefore =
                answer.status() == 409 && status.filter(Status::isDuplicate).isPresent();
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
        HttpEndpoint.Answer answer = post(boundary, ascii("--" + boundary + "--\r\n"));
        if (!answer.isSuccess() && !NOTHING_TO_STORE.contains(answer.status())) {
            throw studies.failure(answer);
        }
    }

    @Override
    public String toString() {
        return studies.toString();
    }

    private HttpEndpoint.Answer send(Content file) throws IOException {
        String boundary = UUID.randomUUID().toString();
        String before = "--" + boundary + "\r\nContent-Type: application/dicom\r\n\r\n";
        try {
            return post(boundary, ascii(before), file, ascii("\r\n--" + boundary + "--\r\n"));
        } catch (UnreachableException e) {
            throw e;
        } catch (IOException e) {
            // A server that turns a large upload away hangs up before its status can be read. A small one gets it.
            test();
            throw e;
        }
    }

    private HttpEndpoint.Answer post(String boundary, Content... pieces) throws IOException {
        Map<String, String> headers = new HashMap<>();
        headers.put("Content-Type", "multipart/related; type=\"application/dicom\"; boundary=" + boundary);
        headers.put("Accept", "application/dicom+json");
        authorization.ifPresent(value -> headers.put("Authorization", value));
        try (Content body = Content.joining(List.of(pieces))) {
            return studies.post(headers, body.bytes(), body.length());
        }
    }

    private static Content ascii(String text) {
        return Content.of(text.getBytes(US_ASCII));
    }
}

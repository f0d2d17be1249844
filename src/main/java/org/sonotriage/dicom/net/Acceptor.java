package org.sonotriage.dicom.net;

import static java.lang.System.Logger.Level.WARNING;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;

/** The provider's side of one association: negotiates, then answers C-ECHO and C-STORE until release. */
final class Acceptor {
    private static final System.Logger LOG = System.getLogger(Acceptor.class.getName());

    private record Agreement(String sopClassUid, TransferSyntax syntax) {}

    private final Association association;
    private final StorageService service;
    private final Lock answering;
    private final Map<Integer, Agreement> agreements = new HashMap<>();

    /** Holds the lock from a request to its answer, and takes no request without it. */
    Acceptor(Association association, StorageService service, Lock answering) {
        this.association = association;
        this.service = service;
        this.answering = answering;
    }

    void serve(Pdu first, InetAddress address) throws IOException {
        if (first.type() != Pdu.ASSOCIATE_REQUEST) {
            throw new DicomException("the peer did not start with an association request");
        }
        var request = Negotiation.of(first);
        var caller = new Caller(request.callingAeTitle(), address, request.calledAeTitle());
        Optional<Rejection> rejection = service.screen(caller);
        if (rejection.isPresent()) {
            association.send(rejection.get().toPdu());
            return;
        }
        accept(request, caller);
        for (var command = association.receiveCommand(); command.isPresent(); command = association.receiveCommand()) {
            respond(command.get(), caller);
        }
        association.send(Pdu.empty(Pdu.RELEASE_RESPONSE));
    }

    private void accept(Negotiation request, Caller caller) throws IOException {
        List<PresentationContext> answers =
                request.contexts().stream().map(this::negotiate).toList();
        logRefusals(answers, caller);
        association.keepWithin(request);
        association.send(
                new Negotiation(request.calledAeTitle(), request.callingAeTitle(), answers, Association.MAXIMUM_LENGTH)
                        .toPdu(Pdu.ASSOCIATE_ACCEPT));
    }

    private PresentationContext negotiate(PresentationContext proposed) {
        String sopClassUid = proposed.abstractSyntax();
        String insignificant = TransferSyntax.IMPLICIT_VR_LITTLE_ENDIAN.uid();
        if (!sopClassUid.equals(SopClass.VERIFICATION.uid()) && !service.accepts(sopClassUid)) {
            return proposed.answer(PresentationContext.ABSTRACT_SYNTAX_NOT_SUPPORTED, insignificant);
        }
        // The sender's first choice is the form that it holds, so nothing is transcoded for us.
        var syntax = proposed.transferSyntaxes().stream()
                .flatMap(uid -> TransferSyntax.of(uid).stream())
                .findFirst();
        if (syntax.isEmpty()) {
            return proposed.answer(PresentationContext.TRANSFER_SYNTAXES_NOT_SUPPORTED, insignificant);
        }
        agreements.put(proposed.id(), new Agreement(sopClassUid, syntax.get()));
        return proposed.answer(PresentationContext.ACCEPTED, syntax.get().uid());
    }

    /** A sender drops what was refused, often silently, so this line may be the only trace of it. */
    private void logRefusals(List<PresentationContext> answers, Caller caller) {
        Set<String> refused = new TreeSet<>();
        for (PresentationContext answer : answers) {
            String title = SopClass.titleOf(answer.abstractSyntax());
            if (answer.result() == PresentationContext.TRANSFER_SYNTAXES_NOT_SUPPORTED) {
                refused.add(title + " in an unsupported transfer syntax");
            } else if (answer.result() != PresentationContext.ACCEPTED) {
                refused.add(title);
            }
        }
        if (!refused.isEmpty()) {
            // Some senders offer every class of the standard on every call.
            int shown = Math.min(refused.size(), 8);
            String more = refused.size() > shown ? " and " + (refused.size() - shown) + " more" : "";
            LOG.log(
                    WARNING,
                    "Refused what " + caller + " offered and this node does not take: "
                            + String.join(", ", List.copyOf(refused).subList(0, shown)) + more);
        }
    }

    private void respond(Command command, Caller caller) throws IOException {
        try {
            // Unlike the form without a time, this one does not jump the queue.
            if (!answering.tryLock(0, TimeUnit.SECONDS)) {
                throw new DicomException("this node is shutting down");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DicomException("this node is shutting down", e);
        }
        try {
            association.send(command.response(answer(command, caller)));
        } finally {
            answering.unlock();
        }
    }

    private Status answer(Command command, Caller caller) throws IOException {
        Agreement agreed = agreements.get(command.contextId());
        if (agreed == null) {
            throw new DicomException("the peer used a presentation context that was not accepted");
        }
        boolean verification = agreed.sopClassUid().equals(SopClass.VERIFICATION.uid());
        if (command.kind() == Command.ECHO && !command.hasDataSet()) {
            return Status.SUCCESS;
        }
        if (command.kind() != Command.STORE || !command.hasDataSet() || verification) {
            throw new DicomException("the peer asked for something other than C-ECHO or C-STORE");
        }
        InputStream dataSet = association.receiveDataSet();
        String sopInstanceUid = command.fields().text(Tag.AFFECTED_SOP_INSTANCE_UID);
        Status status = service.store(
                new StorageService.Request(caller, agreed.sopClassUid(), sopInstanceUid, agreed.syntax(), dataSet));
        dataSet.transferTo(OutputStream.nullOutputStream());
        return status;
    }
}

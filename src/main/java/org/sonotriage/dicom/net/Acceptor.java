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
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.TransferSyntax;
import org.sonotriage.dicom.data.Uids;

/** The provider's side of one association: negotiates, then answers C-ECHO and C-STORE until release. */
final class Acceptor {
    private static final System.Logger LOG = System.getLogger(Acceptor.class.getName());

    private record Agreement(String sopClassUid, TransferSyntax syntax) {}

    private final Association association;
    private final StorageService service;
    private final Places places;
    private final Places.Visit visit;
    private final Map<Integer, Agreement> agreements = new HashMap<>();

    Acceptor(Association association, StorageService service, Places places, Places.Visit visit) {
        this.association = association;
        this.service = service;
        this.places = places;
        this.visit = visit;
    }

    void serve(Pdu first, InetAddress address) throws IOException {
        if (first.type() != Pdu.ASSOCIATE_REQUEST) {
            throw new DicomException("the peer did not start with an association request");
        }
        var request = Negotiation.of(first);
        var caller = new Caller(request.callingAeTitle(), address, request.calledAeTitle());
        Optional<Rejection> rejection = service.screen(caller).or(() -> seat(caller));
        if (rejection.isPresent()) {
            association.send(rejection.get().toPdu());
            return;
        }
        accept(request);
        while (association.awaitMessage()) {
            if (!places.begin(visit)) {
                association.send(Pdu.empty(Pdu.ABORT));
                return;
            }
            Command command = association.receiveCommand();
            association.send(command.response(answer(command, caller)));
            places.answered(visit);
        }
        association.send(Pdu.empty(Pdu.RELEASE_RESPONSE));
    }

    private Optional<Rejection> seat(Caller caller) {
        if (places.seat(visit, caller)) {
            return Optional.empty();
        }
        if (!visit.wasEnded()) {
            LOG.log(WARNING, "Turned " + caller + " away: every place for an association is in use");
        }
        return Optional.of(Rejection.TOO_BUSY);
    }

    private void accept(Negotiation request) throws IOException {
        List<PresentationContext> answers =
                request.contexts().stream().map(this::negotiate).toList();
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
        // The sender's first choice is the form that it holds, so nothing is transcoded for us unless we cannot read
        // it.
        List<TransferSyntax> offered = proposed.transferSyntaxes().stream()
                .filter(Uids::isWellFormed)
                .map(TransferSyntax::of)
                .toList();
        Optional<TransferSyntax> syntax = offered.stream()
                .filter(TransferSyntax::isReadable)
                .findFirst()
                .or(() -> offered.stream().findFirst());
        if (syntax.isEmpty()) {
            return proposed.answer(PresentationContext.TRANSFER_SYNTAXES_NOT_SUPPORTED, insignificant);
        }
        agreements.put(proposed.id(), new Agreement(sopClassUid, syntax.get()));
        return proposed.answer(PresentationContext.ACCEPTED, syntax.get().uid());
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

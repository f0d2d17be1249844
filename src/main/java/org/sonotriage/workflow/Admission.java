package org.sonotriage.workflow;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jboss.logging.Logger;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.Rejection;

/** Who may send, and whose word is taken that an image shows a breast. */
public record Admission(List<KnownCaller> callers, List<KnownCaller> breastOnly) {
    public static final String AE_TITLE = "SONOTRIAGE";
    public static final String BREAST_AE_TITLE = "SONOTRIAGE_BR";

    private static final Logger LOG = Logger.getLogger(Admission.class);

    public static Admission of(Settings settings) {
        return new Admission(
                settings.callers().orElse(List.of()),
                settings.breastOnlyCallers().orElse(List.of()));
    }

    /** Loopback until someone is listed. */
    public InetSocketAddress address(int port) {
        return callers.isEmpty() && breastOnly.isEmpty()
                ? new InetSocketAddress(InetAddress.getLoopbackAddress(), port)
                : new InetSocketAddress(port);
    }

    Optional<Rejection> screen(Caller caller) {
        if (!caller.address().isLoopbackAddress()
                && Stream.concat(callers.stream(), breastOnly.stream()).noneMatch(known -> known.is(caller))) {
            LOG.warnf("Rejected %s: to admit it, add %s to sonotriage.callers", caller, caller);
            return Optional.of(Rejection.CALLING_AE_TITLE);
        }
        if (!AE_TITLE.equalsIgnoreCase(caller.calledAeTitle())
                && !BREAST_AE_TITLE.equalsIgnoreCase(caller.calledAeTitle())) {
            LOG.warnf(
                    "Rejected %s: it called '%s', and this node is %s or %s",
                    caller, caller.calledAeTitle(), AE_TITLE, BREAST_AE_TITLE);
            return Optional.of(Rejection.CALLED_AE_TITLE);
        }
        return Optional.empty();
    }

    boolean declaresBreast(Caller caller) {
        return BREAST_AE_TITLE.equalsIgnoreCase(caller.calledAeTitle())
                || breastOnly.stream().anyMatch(known -> known.is(caller));
    }
}

package org.sonotriage.workflow;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.sonotriage.dicom.net.Caller;
import org.sonotriage.dicom.net.Rejection;

/** The addresses are literals from the range for documentation. Nothing is looked up or called. */
class AdmissionTest {
    private final Admission admission = new Admission(
            List.of(KnownCaller.parse("PACS@192.0.2.1")), List.of(KnownCaller.parse("BREAST_US@192.0.2.2")));

    @Test
    void itListensOnLoopbackUntilSomeoneIsListed() {
        assertThat(new Admission(List.of(), List.of()).address(104).getAddress().isLoopbackAddress())
                .isTrue();
        assertThat(admission.address(104).getAddress().isAnyLocalAddress()).isTrue();
    }

    @Test
    void aCallerNeedsBothItsTitleAndItsAddress() throws UnknownHostException {
        assertThat(admission.screen(caller("PACS", "192.0.2.1"))).isEmpty();
        assertThat(admission.screen(caller("BREAST_US", "192.0.2.2"))).isEmpty();
        assertThat(admission.screen(caller("PACS", "192.0.2.2"))).contains(Rejection.CALLING_AE_TITLE);
    }

    @Test
    void onlyABreastOnlySenderIsTakenAtItsWord() throws UnknownHostException {
        assertThat(admission.declaresBreast(caller("BREAST_US", "192.0.2.2"))).isTrue();
        assertThat(admission.declaresBreast(caller("PACS", "192.0.2.1"))).isFalse();
    }

    private static Caller caller(String aeTitle, String address) throws UnknownHostException {
        return new Caller(aeTitle, InetAddress.getAllByName(address)[0], Admission.AE_TITLE);
    }
}

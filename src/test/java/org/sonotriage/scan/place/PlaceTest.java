package org.sonotriage.scan.place;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class PlaceTest {
    @Test
    void whatIsStatedInTwoWaysIsLostAndTheRestIsKept() {
        var header = new Place(Side.LEFT, 2, false, null, 5.0, null, false);
        var typed = new Place(Side.RIGHT, 2, true, null, 5.0, Plane.RADIAL, false);

        assertThat(header.joinedWith(typed))
                .isEqualTo(new Place(Side.NOT_STATED, null, false, null, 5.0, Plane.RADIAL, true));
    }

    @Property(tries = 100)
    void joiningHasNoOrderAndAddsNothing(@ForAll("places") Place one, @ForAll("places") Place other) {
        assertThat(one.joinedWith(other)).isEqualTo(other.joinedWith(one));
        assertThat(one.joinedWith(one)).isEqualTo(one);
        assertThat(one.joinedWith(Place.NOT_STATED)).isEqualTo(one);
    }

    @Property(tries = 100)
    void noThirdWordSettlesADisagreement(@ForAll("places") Place third) {
        Place joined = Place.on(Side.LEFT).joinedWith(Place.on(Side.RIGHT)).joinedWith(third);

        assertThat(joined.side()).isEqualTo(Side.NOT_STATED);
        assertThat(joined.sidesDisagree()).isTrue();
    }

    @Provide
    Arbitrary<Place> places() {
        return Combinators.combine(
                        Arbitraries.of(Side.class),
                        Arbitraries.of(1, 2, 12).injectNull(0.4),
                        Arbitraries.of(Zone.class).injectNull(0.4),
                        Arbitraries.of(2.5, 5.0).injectNull(0.4),
                        Arbitraries.of(Plane.class).injectNull(0.4))
                .as((side, clock, zone, cm, plane) -> new Place(side, clock, false, zone, cm, plane, false));
    }
}

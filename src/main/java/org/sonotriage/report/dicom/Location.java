package org.sonotriage.report.dicom;

import static org.sonotriage.report.dicom.Codes.dcm;
import static org.sonotriage.report.dicom.Codes.sct;
import static org.sonotriage.report.dicom.Content.code;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.scan.place.Place;
import org.sonotriage.scan.place.Zone;

/** A place in the breast, in the codes of CID 6018 and 6020. */
final class Location {
    /** From 1 o'clock on. */
    private static final List<String> HOURS = List.of(
            "129772004",
            "129773009",
            "129774003",
            "129775002",
            "129776001",
            "129777005",
            "129778000",
            "129779008",
            "129780006",
            "129781005",
            "129782003",
            "129783008");

    private Location() {}

    static Content site(Place place) {
        Content site = code(Codes.FINDING_SITE, Codes.BREAST);
        side(place).ifPresent(side -> site.modifiedBy(code(Codes.LATERALITY, side)));
        return site;
    }

    static Optional<Code> side(Place place) {
        return switch (place.side()) {
            case LEFT -> Optional.of(Codes.LEFT);
            case RIGHT -> Optional.of(Codes.RIGHT);
            case NOT_STATED -> Optional.empty();
        };
    }

    /** The codes know only whole hours. The finding's words have the half. */
    static List<Content> position(Place place) {
        List<Content> position = new ArrayList<>();
        if (place.clock() != null) {
            position.add(region(sct(HOURS.get(place.clock() - 1), place.clock() + " o'clock position")));
        }
        if (place.zone() != null) {
            position.add(zone(place.zone()));
        }
        return position;
    }

    private static Content zone(Zone zone) {
        return switch (zone) {
            case UPPER_OUTER -> quadrant(sct("76365002", "Upper outer quadrant of breast"));
            case UPPER_INNER -> quadrant(sct("77831004", "Upper inner quadrant of breast"));
            case LOWER_OUTER -> quadrant(sct("33564002", "Lower outer quadrant of breast"));
            case LOWER_INNER -> quadrant(sct("19100000", "Lower inner quadrant of breast"));
            case SUBAREOLAR -> region(sct("129784002", "Subareolar region"));
            case AXILLARY_TAIL -> region(sct("129785001", "Axillary tail region"));
        };
    }

    private static Content region(Code value) {
        return code(dcm("111014", "Clockface or region"), value);
    }

    private static Content quadrant(Code value) {
        return code(dcm("111048", "Quadrant location"), value);
    }
}

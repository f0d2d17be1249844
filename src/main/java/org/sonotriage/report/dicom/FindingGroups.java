package org.sonotriage.report.dicom;

import static org.sonotriage.report.dicom.Content.code;
import static org.sonotriage.report.dicom.Content.container;
import static org.sonotriage.report.dicom.Content.number;
import static org.sonotriage.report.dicom.Content.polyline;
import static org.sonotriage.report.dicom.Content.text;
import static org.sonotriage.report.dicom.Content.uid;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.sonotriage.analysis.Mark;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.dicom.data.Code;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Point;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;
import org.sonotriage.study.Size;

/**
 * A finding's measurement groups. Each view has one of TID 1410 under the finding's Tracking UID. OHIF merges those, and
 * draws only the first with its numbers, so further groups carry what else there is to see.
 *
 * @param views those that a DICOM object can point at, the most suspicious first
 */
record FindingGroups(Finding finding, List<NumberedMark> views, String trackingUid) {
    /** Of the image's height: enough to bring the words clear of the numbers. */
    private static final double POINTER = 0.25;

    List<Content> all() {
        NumberedMark key = views.getFirst();
        List<Content> groups = new ArrayList<>(List.of(tracked(key).contains(numbers(key))));
        Measurements size = key.measurements();
        if (size != null) {
            groups.add(drawing("1410", "axes").contains(region(size.longAxis().crossedWith(size.shortAxis()), key)));
        }
        groups.add(worded("words").contains(probability().inferredFrom(line(pointerTo(key), key))));
        for (int i = 1; i < views.size(); i++) {
            NumberedMark view = views.get(i);
            groups.add(tracked(view));
            groups.add(worded("view " + (i + 1))
                    .contains(probability().inferredFrom(line(outline(view), view)))
                    .contains(measurements(view)));
        }
        return groups;
    }

    private Content tracked(NumberedMark view) {
        return group("1410", finding.label(), trackingUid)
                .contains(code(Codes.FINDING, Codes.MASS))
                .modifiedBy(Location.site(finding.place()))
                .contains(region(outline(view), view))
                .contains(Location.position(finding.place()))
                .contains(finding.terms().stream().map(Lexicon::coded).toList());
    }

    private List<Content> numbers(NumberedMark key) {
        List<Content> numbers = new ArrayList<>(List.of(probability()));
        numbers.addAll(measurements(key));
        Double fromNipple = finding.place().cmFromNipple();
        if (fromNipple != null) {
            numbers.add(number(Codes.DISTANCE_FROM_NIPPLE, fromNipple, Codes.CENTIMETRE));
        }
        Size size = finding.size();
        if (size.isFromTwoPlanes()) {
            for (int i = 0; i < Codes.DIMENSIONS.size(); i++) {
                numbers.add(number(Codes.DIMENSIONS.get(i), size.millimetres().get(i), Codes.MILLIMETRE));
            }
        }
        return numbers;
    }

    private Content worded(String name) {
        return drawing("1501", name)
                .contains(
                        text(
                                Codes.COMMENT,
                                finding.label() + ", " + finding.sentence().where()),
                        text(Codes.COMMENT, finding.sentence().what()));
    }

    private Content probability() {
        return number(Codes.PROBABILITY_OF_CANCER, Mark.percent(finding.probabilityOfMalignancy()), Codes.PERCENT);
    }

    private Content drawing(String template, String name) {
        return group(template, finding.label() + " " + name, Uids.derivedFrom(trackingUid + " " + name));
    }

    private static Content group(String template, String identifier, String trackingUid) {
        return container(Codes.MEASUREMENT_GROUP)
                .template(template)
                .inContext(text(Codes.TRACKING_IDENTIFIER, identifier), uid(Codes.TRACKING_UID, trackingUid));
    }

    private static List<Content> measurements(NumberedMark view) {
        Measurements size = view.measurements();
        return size == null
                ? List.of()
                : List.of(
                        axis(Codes.LONG_AXIS, size.longAxisMm(), size.longAxis(), view),
                        axis(Codes.SHORT_AXIS, size.shortAxisMm(), size.shortAxis(), view),
                        number(Codes.AREA, size.areaMm2(), Codes.SQUARE_MILLIMETRE));
    }

    private static Content axis(Code name, double millimetres, Outline.Axis axis, NumberedMark view) {
        return number(name, millimetres, Codes.MILLIMETRE).inferredFrom(line(List.of(axis.from(), axis.to()), view));
    }

    /** From the outline's lowest point down to the left. Viewers write beside a shape's middle. */
    private static List<Point> pointerTo(NumberedMark view) {
        Point foot =
                outline(view).stream().max(Comparator.comparingDouble(Point::y)).orElseThrow();
        int rows = view.source().rows();
        double bottom = Math.min(rows, foot.y() + POINTER * rows);
        return List.of(foot, new Point(Math.max(0, foot.x() - (bottom - foot.y())), bottom));
    }

    private static List<Point> outline(NumberedMark view) {
        return new Outline(view.mask()).points();
    }

    private static Content region(List<Point> points, NumberedMark view) {
        return line(points, view).named(Codes.IMAGE_REGION);
    }

    private static Content line(List<Point> points, NumberedMark view) {
        return polyline(points, References.toKeyFrame(view));
    }
}

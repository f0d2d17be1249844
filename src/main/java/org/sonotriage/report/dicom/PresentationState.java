package org.sonotriage.report.dicom;

import java.awt.color.ColorSpace;
import java.awt.color.ICC_Profile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.sonotriage.analysis.Measurements;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Outline;
import org.sonotriage.imaging.Point;
import org.sonotriage.report.Groups;
import org.sonotriage.report.MarkColour;
import org.sonotriage.scan.Regions;
import org.sonotriage.scan.Source;
import org.sonotriage.study.NumberedMark;

/** The marks of one image as a softcopy presentation state, grayscale or colour as the image is (PS3.3 A.33). */
record PresentationState(Revision revision, List<NumberedMark> marks) {
    private static final String LAYER = "MARKS";
    private static final int ICC_DEVICE_CLASS = 12;

    static List<Draft> all(Revision revision) {
        return Draft.inOneSeries(Groups.of(revision.marks(), NumberedMark::source).stream()
                .<Draft>map(marks -> new PresentationState(revision, marks)::build)
                .toList());
    }

    private DataSet build() throws IOException {
        Source source = marks.getFirst().source();
        DataSet header =
                DicomFile.read(Path.of(marks.getFirst().image().file())).dataSet();
        String photometric = header.text(Tag.PHOTOMETRIC_INTERPRETATION);
        boolean grey = photometric.startsWith("MONOCHROME");
        DataSet state = revision.newObject(
                grey ? SopClass.GREY_PRESENTATION_STATE : SopClass.COLOUR_PRESENTATION_STATE, "PR", "Overlay", 4);
        double aspect =
                new Regions(header).pixelAspectOf(marks.getFirst().mask().bounds());
        state.put(Tag.BODY_PART_EXAMINED, "BREAST")
                .put(Tag.LATERALITY, "")
                .put(Tag.CONTENT_LABEL, "RESEARCH_AI")
                .put(Tag.CONTENT_DESCRIPTION, "Research software, not a cleared medical device")
                .put(Tag.CONTENT_CREATOR_NAME, "")
                .put(Tag.PRESENTATION_CREATION_DATE, state.text(Tag.CONTENT_DATE))
                .put(Tag.PRESENTATION_CREATION_TIME, state.text(Tag.CONTENT_TIME))
                .put(
                        Tag.REFERENCED_SERIES_SEQUENCE,
                        References.bySeries(List.of(source), Tag.REFERENCED_IMAGE_SEQUENCE))
                .put(
                        Tag.DISPLAYED_AREA_SELECTION_SEQUENCE,
                        new DataSet()
                                .put(Tag.DISPLAYED_AREA_TOP_LEFT_HAND_CORNER, 1, 1)
                                .put(Tag.DISPLAYED_AREA_BOTTOM_RIGHT_HAND_CORNER, source.columns(), source.rows())
                                .put(Tag.PRESENTATION_SIZE_MODE, "SCALE TO FIT")
                                .put(Tag.PRESENTATION_PIXEL_ASPECT_RATIO, Math.rint(1000 * aspect), 1000))
                .put(
                        Tag.GRAPHIC_LAYER_SEQUENCE,
                        new DataSet()
                                .put(Tag.GRAPHIC_LAYER, LAYER)
                                .put(Tag.GRAPHIC_LAYER_ORDER, 1)
                                .put(
                                        Tag.GRAPHIC_LAYER_RECOMMENDED_DISPLAY_CIELAB_VALUE,
                                        MarkColour.of(marks.getFirst(), revision.study())
                                                .cieLab()))
                .put(
                        Tag.GRAPHIC_ANNOTATION_SEQUENCE,
                        marks.stream().map(this::annotation).toList());
        return grey
                ? state.put(Tag.PRESENTATION_LUT_SHAPE, photometric.equals("MONOCHROME1") ? "INVERSE" : "IDENTITY")
                : state.put(Tag.ICC_PROFILE, Vr.OB, srgbAsInputProfile());
    }

    private DataSet annotation(NumberedMark mark) {
        List<DataSet> lines =
                new ArrayList<>(List.of(line(new Outline(mark.mask()).points()).put(Tag.GRAPHIC_FILLED, "N")));
        Measurements size = mark.measurements();
        if (size != null) {
            lines.add(line(List.of(size.longAxis().from(), size.longAxis().to())));
            lines.add(line(List.of(size.shortAxis().from(), size.shortAxis().to())));
        }
        Box box = mark.mask().bounds();
        return new DataSet()
                .put(Tag.REFERENCED_IMAGE_SEQUENCE, References.toKeyFrame(mark))
                .put(Tag.GRAPHIC_LAYER, LAYER)
                .put(Tag.GRAPHIC_OBJECT_SEQUENCE, lines)
                .put(
                        Tag.TEXT_OBJECT_SEQUENCE,
                        new DataSet()
                                .put(
                                        Tag.UNFORMATTED_TEXT_VALUE,
                                        "Research AI "
                                                + revision.findingOf(mark).caption())
                                .put(Tag.ANCHOR_POINT_ANNOTATION_UNITS, "PIXEL")
                                .put(Tag.ANCHOR_POINT, box.left(), box.bottom())
                                .put(Tag.ANCHOR_POINT_VISIBILITY, "N"));
    }

    private static DataSet line(List<Point> points) {
        return new DataSet()
                .put(Tag.GRAPHIC_ANNOTATION_UNITS, "PIXEL")
                .put(Tag.GRAPHIC_DIMENSIONS, 2)
                .put(Tag.NUMBER_OF_GRAPHIC_POINTS, points.size())
                .put(Tag.GRAPHIC_DATA, Content.graphicData(points))
                .put(Tag.GRAPHIC_TYPE, "POLYLINE");
    }

    /** PS3.3 C.11.15.1.1 wants the class of an input device, and sRGB comes as a display's. */
    private static byte[] srgbAsInputProfile() {
        byte[] profile = ICC_Profile.getInstance(ColorSpace.CS_sRGB).getData();
        System.arraycopy("scnr".getBytes(StandardCharsets.US_ASCII), 0, profile, ICC_DEVICE_CLASS, 4);
        return profile;
    }
}

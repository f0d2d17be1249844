package org.sonotriage.report.dicom;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.sonotriage.analysis.Mark.Sighting;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.SopClass;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.dicom.data.Uids;
import org.sonotriage.dicom.data.Vr;
import org.sonotriage.imaging.Mask;
import org.sonotriage.report.Groups;
import org.sonotriage.report.MarkColour;
import org.sonotriage.scan.Signature;
import org.sonotriage.scan.Source;
import org.sonotriage.scan.Spacing;
import org.sonotriage.study.Finding;
import org.sonotriage.study.NumberedMark;

/** A binary Segmentation (PS3.3 A.51) of marks on images of one size, a segment for each finding. */
record Segmentation(Revision revision, List<NumberedMark> marks) {
    private static final int FIRST_SERIES = 100;
    private static final double NOMINAL_THICKNESS_MM = 1;

    /** 16 MB. On its way to the outbox an object is in memory several times over. */
    private static final int MOST_BITS = 1 << 27;

    /** One for all stills of one size and scale in a series, and one for each cine; more where one would be too large. The first holds the worst finding. */
    static List<Draft> all(Revision revision) {
        List<List<NumberedMark>> groups = Groups.of(
                revision.marks(),
                mark -> mark.source().isCine()
                        ? mark.source().sopInstanceUid()
                        : List.of(
                                mark.source().seriesUid(),
                                mark.source().columns(),
                                mark.source().rows(),
                                Optional.ofNullable(mark.source().spacing())));
        List<Segmentation> parts =
                groups.stream().flatMap(group -> split(revision, group)).toList();
        return IntStream.range(0, parts.size())
                .<Draft>mapToObj(i -> () -> parts.get(i).build(i + 1))
                .toList();
    }

    private static Stream<Segmentation> split(Revision revision, List<NumberedMark> marks) {
        int most = mostFrames(marks.getFirst().source());
        return IntStream.iterate(0, from -> from < marks.size(), from -> from + most)
                .mapToObj(from -> new Segmentation(revision, marks.subList(from, Math.min(marks.size(), from + most))));
    }

    private static int mostFrames(Source size) {
        return Math.max(1, MOST_BITS / (size.columns() * size.rows()));
    }

    /** Each mark has an equal share of the frames. */
    private List<Sighting> sightingsOf(NumberedMark mark) {
        return mark.mark().thinnedTo(mostFrames(mark.source()) / marks.size()).sightings().stream()
                .filter(sighting -> sighting.frame() <= mark.image().framesStated())
                .toList();
    }

    /** A dual view shows a finding twice on one frame. */
    private Map<Integer, Mask> outlinesByFrame(List<NumberedMark> onOneImage) {
        return onOneImage.stream()
                .flatMap(mark -> sightingsOf(mark).stream())
                .collect(Collectors.toMap(Sighting::frame, Sighting::mask, Mask::union, TreeMap::new));
    }

    private DataSet build(int number) {
        List<Source> sources =
                marks.stream().map(NumberedMark::source).distinct().toList();

        List<DataSet> segments = new ArrayList<>();
        List<DataSet> frames = new ArrayList<>();
        List<Mask> masks = new ArrayList<>();
        for (List<NumberedMark> views :
                Groups.of(marks, mark -> revision.findingOf(mark).number())) {
            segments.add(segment(revision.findingOf(views.getFirst()), segments.size() + 1));
            for (List<NumberedMark> onOneImage : Groups.of(views, NumberedMark::source)) {
                outlinesByFrame(onOneImage).forEach((frame, mask) -> {
                    frames.add(frame(onOneImage.getFirst(), frame, segments.size()));
                    masks.add(mask);
                });
            }
        }
        Source size = sources.getFirst();
        String dimensions = Uids.random();
        return revision.newObject(SopClass.SEGMENTATION, "SEG", "Outlines " + number, FIRST_SERIES - 1 + number)
                .put(Tag.IMAGE_TYPE, "DERIVED\\PRIMARY")
                .put(Tag.PATIENT_ORIENTATION, "")
                .put(Tag.CONTENT_LABEL, "LESIONS")
                .put(Tag.CONTENT_DESCRIPTION, "Research software, not a cleared medical device")
                .put(Tag.CONTENT_CREATOR_NAME, "")
                .put(Tag.SEGMENTATION_TYPE, "BINARY")
                .put(Tag.SEGMENT_SEQUENCE, segments)
                .put(Tag.REFERENCED_SERIES_SEQUENCE, References.bySeries(sources, Tag.REFERENCED_INSTANCE_SEQUENCE))
                .put(Tag.DIMENSION_ORGANIZATION_SEQUENCE, new DataSet().put(Tag.DIMENSION_ORGANIZATION_UID, dimensions))
                .put(
                        Tag.DIMENSION_INDEX_SEQUENCE,
                        new DataSet()
                                .put(Tag.DIMENSION_ORGANIZATION_UID, dimensions)
                                .put(Tag.DIMENSION_INDEX_POINTER, Tag.REFERENCED_SEGMENT_NUMBER)
                                .put(Tag.FUNCTIONAL_GROUP_POINTER, Tag.SEGMENT_IDENTIFICATION_SEQUENCE))
                .put(Tag.SHARED_FUNCTIONAL_GROUPS_SEQUENCE, sharedGroups(size.spacing()))
                .put(Tag.PER_FRAME_FUNCTIONAL_GROUPS_SEQUENCE, frames)
                .put(Tag.NUMBER_OF_FRAMES, frames.size())
                .put(Tag.ROWS, size.rows())
                .put(Tag.COLUMNS, size.columns())
                .put(Tag.SAMPLES_PER_PIXEL, 1)
                .put(Tag.PHOTOMETRIC_INTERPRETATION, "MONOCHROME2")
                .put(Tag.BITS_ALLOCATED, 1)
                .put(Tag.BITS_STORED, 1)
                .put(Tag.HIGH_BIT, 0)
                .put(Tag.PIXEL_REPRESENTATION, 0)
                .put(Tag.LOSSY_IMAGE_COMPRESSION, sources.stream().anyMatch(Source::lossy) ? "01" : "00")
                .put(Tag.PIXEL_DATA, Vr.OB, bits(masks, size.columns(), size.rows()));
    }

    private DataSet segment(Finding finding, int number) {
        return new DataSet()
                .put(Tag.SEGMENT_NUMBER, number)
                .put(Tag.SEGMENT_LABEL, finding.label() + ": " + finding.probability() + " malignancy")
                .put(Tag.SEGMENT_DESCRIPTION, finding.sentence().text())
                .put(Tag.SEGMENT_ALGORITHM_TYPE, "AUTOMATIC")
                .put(Tag.SEGMENT_ALGORITHM_NAME, Signature.MODEL)
                .put(Tag.SEGMENTED_PROPERTY_CATEGORY_CODE_SEQUENCE, Codes.ABNORMAL_STRUCTURE)
                .put(Tag.SEGMENTED_PROPERTY_TYPE_CODE_SEQUENCE, Codes.MASS)
                .put(Tag.ANATOMIC_REGION_SEQUENCE, Codes.BREAST)
                .put(
                        Tag.RECOMMENDED_DISPLAY_CIELAB_VALUE,
                        MarkColour.of(finding, revision.study()).cieLab())
                .put(Tag.TRACKING_ID, finding.label())
                .put(Tag.TRACKING_UID, revision.trackingUid(finding));
    }

    /** Ultrasound has no geometry, but OHIF hangs without an orientation and a thickness: both are nominal. */
    private static DataSet sharedGroups(@Nullable Spacing spacing) {
        var measures = new DataSet().put(Tag.SLICE_THICKNESS, NOMINAL_THICKNESS_MM);
        if (spacing != null) {
            measures.put(Tag.PIXEL_SPACING, spacing.heightMm(), spacing.widthMm());
        }
        return new DataSet()
                .put(Tag.PIXEL_MEASURES_SEQUENCE, measures)
                .put(
                        Tag.PLANE_ORIENTATION_SEQUENCE,
                        new DataSet().put(Tag.IMAGE_ORIENTATION_PATIENT, 1, 0, 0, 0, 1, 0));
    }

    private static DataSet frame(NumberedMark mark, int sourceFrame, int segment) {
        return new DataSet()
                .put(
                        Tag.DERIVATION_IMAGE_SEQUENCE,
                        new DataSet()
                                .put(Tag.DERIVATION_CODE_SEQUENCE, Codes.SEGMENTATION)
                                .put(
                                        Tag.SOURCE_IMAGE_SEQUENCE,
                                        References.to(mark, sourceFrame)
                                                .put(Tag.PURPOSE_OF_REFERENCE_CODE_SEQUENCE, Codes.SOURCE_IMAGE)
                                                .put(Tag.SPATIAL_LOCATIONS_PRESERVED, "YES")))
                .put(Tag.FRAME_CONTENT_SEQUENCE, new DataSet().put(Tag.DIMENSION_INDEX_VALUES, segment))
                .put(Tag.SEGMENT_IDENTIFICATION_SEQUENCE, new DataSet().put(Tag.REFERENCED_SEGMENT_NUMBER, segment));
    }

    /** One stream for all frames, lowest bit first, padded only at its end (PS3.5 8.1.1). */
    private static byte[] bits(List<Mask> masks, int columns, int rows) {
        int total = Math.multiplyExact(masks.size(), columns * rows);
        var bits = new byte[(total + 15) / 16 * 2];
        for (int frame = 0; frame < masks.size(); frame++) {
            for (Mask.Run run : masks.get(frame).runs()) {
                int row = (frame * rows + run.y()) * columns;
                for (int bit = row + run.from(); bit < row + run.to(); bit++) {
                    bits[bit / 8] |= (byte) (1 << (bit % 8));
                }
            }
        }
        return bits;
    }
}

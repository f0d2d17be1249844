package org.sonotriage.scan;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DataSet;
import org.sonotriage.dicom.data.Tag;
import org.sonotriage.imaging.Box;

/** The Sequence of Ultrasound Regions (PS3.3 C.8.5.5): where the pictures are on the screen, and at what scale. */
public final class Regions {
    public static final Regions NONE = new Regions(new DataSet());

    private static final int TWO_DIMENSIONAL = 1;
    private static final int M_MODE = 2;
    private static final int SPECTRAL = 3;
    private static final int COLOUR_FLOW = 2;
    private static final int CENTIMETRES = 3;
    private static final double FINEST_MM = 0.002;
    private static final double COARSEST_MM = 5;

    private record Region(
            Box box, int format, int dataType, @Nullable Spacing spacing, boolean upwards) {
        Region within(Box image) {
            return new Region(box.intersection(image), format, dataType, spacing, upwards);
        }
    }

    private final List<Region> all;
    private final List<Region> pictures;
    private final boolean allUpwards;
    private final double statedAspect;

    public Regions(DataSet header) {
        var image = new Box(0, 0, header.integer(Tag.COLUMNS, 0), header.integer(Tag.ROWS, 0));
        all = header.items(Tag.SEQUENCE_OF_ULTRASOUND_REGIONS).stream()
                .map(Regions::region)
                .toList();
        List<Region> planes = all.stream()
                .filter(region ->
                        region.format == TWO_DIMENSIONAL && region.dataType <= COLOUR_FLOW && region.box.area() > 0)
                .toList();
        // One pixel over is a common slip. More means that the image was resized and its regions were not.
        boolean fit = planes.stream().allMatch(region -> image.grown(1).contains(region.box));
        pictures = fit ? planes.stream().map(each -> each.within(image)).toList() : List.of();
        allUpwards = !planes.isEmpty() && planes.stream().allMatch(Region::upwards);
        List<Double> ratio =
                header.numbers(header.has(Tag.PIXEL_ASPECT_RATIO) ? Tag.PIXEL_ASPECT_RATIO : Tag.PIXEL_SPACING);
        statedAspect = ratio.size() == 2 ? ratio.getFirst() / ratio.get(1) : 1;
    }

    /** From the regions that hold the whole box, if they agree. */
    public Optional<Spacing> spacingOf(Box box) {
        return onlySpacing(
                pictures.stream().filter(region -> region.box.contains(box)).toList());
    }

    /** The scale of the whole image, if it has just one. */
    Optional<Spacing> spacing() {
        return onlySpacing(pictures);
    }

    /** A pixel's height over its width. */
    public double pixelAspectOf(Box box) {
        double aspect = spacingOf(box).map(Spacing::aspect).orElse(statedAspect);
        return aspect >= 0.2 && aspect <= 5 ? aspect : 1;
    }

    /** The pictures that are not part of a larger one, as a colour box is. */
    List<Box> panes() {
        List<Box> boxes = pictures.stream().map(Region::box).distinct().toList();
        return boxes.stream()
                .filter(box -> boxes.stream().noneMatch(other -> !other.equals(box) && other.contains(box)))
                .toList();
    }

    /** Whether depth runs upwards in every picture. */
    boolean isUpsideDown() {
        return allUpwards;
    }

    /** By the region that holds most of the box. */
    boolean isUpsideDown(Box box) {
        return pictures.stream()
                .max(Comparator.comparingLong(
                        region -> region.box.intersection(box).area()))
                .map(Region::upwards)
                .orElse(allUpwards);
    }

    boolean hasMMode() {
        return has(M_MODE);
    }

    boolean hasSpectralTrace() {
        return has(SPECTRAL);
    }

    private boolean has(int format) {
        return all.stream()
                .anyMatch(region -> region.format == format && region.box.width() > 1 && region.box.height() > 1);
    }

    private static Optional<Spacing> onlySpacing(List<Region> regions) {
        var spacings = regions.stream()
                .flatMap(region -> Optional.ofNullable(region.spacing).stream())
                .distinct()
                .toList();
        return spacings.size() == 1 ? Optional.of(spacings.getFirst()) : Optional.empty();
    }

    private static Region region(DataSet item) {
        var box = new Box(
                item.integer(Tag.REGION_LOCATION_MIN_X0, 0),
                item.integer(Tag.REGION_LOCATION_MIN_Y0, 0),
                item.integer(Tag.REGION_LOCATION_MAX_X1, -1) + 1,
                item.integer(Tag.REGION_LOCATION_MAX_Y1, -1) + 1);
        double width = millimetres(item, Tag.PHYSICAL_UNITS_X_DIRECTION, Tag.PHYSICAL_DELTA_X);
        double height = millimetres(item, Tag.PHYSICAL_UNITS_Y_DIRECTION, Tag.PHYSICAL_DELTA_Y);
        boolean plausible = Math.min(width, height) >= FINEST_MM && Math.max(width, height) <= COARSEST_MM;
        return new Region(
                box,
                item.integer(Tag.REGION_SPATIAL_FORMAT, 0),
                item.integer(Tag.REGION_DATA_TYPE, 0),
                plausible ? new Spacing(width, height) : null,
                runsUpwards(item, box));
    }

    /** A negative step with its origin near the top only counts depth in negative numbers: the skin is still there. */
    private static boolean runsUpwards(DataSet item, Box box) {
        double step = item.number(Tag.PHYSICAL_DELTA_Y, 0);
        double origin = item.number(Tag.REFERENCE_PIXEL_Y0, box.height())
                - item.number(Tag.REFERENCE_PIXEL_PHYSICAL_VALUE_Y, 0) / step;
        return step < 0 && origin > box.height() / 2.0;
    }

    private static double millimetres(DataSet item, Tag units, Tag delta) {
        return item.integer(units, 0) == CENTIMETRES ? 10 * Math.abs(item.number(delta, 0)) : 0;
    }
}

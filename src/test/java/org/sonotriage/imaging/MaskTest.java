package org.sonotriage.imaging;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.geom.Path2D;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class MaskTest {
    private static final Box AREA = new Box(-3, -2, 21, 17);

    @Property(seed = "8")
    void unionAndOverlapAgreeWithThePixels(@ForAll long first, @ForAll long second) {
        Mask.PixelTest a = scattered(first).lookup();
        Mask.PixelTest b = scattered(second).lookup();
        assertThat(scattered(first).union(scattered(second)))
                .isEqualTo(Mask.where(AREA, (x, y) -> a.test(x, y) || b.test(x, y)));
        assertThat(scattered(first).overlap(scattered(second)))
                .isEqualTo(
                        Mask.where(AREA, (x, y) -> a.test(x, y) && b.test(x, y)).area());
    }

    @Property(seed = "9")
    void blobsShareOutTheMaskAndTouchNoOther(@ForAll long seed) {
        Mask mask = scattered(seed);
        assertThat(mask.blobs().stream().mapToInt(Mask::area).sum()).isEqualTo(mask.area());
        assertThat(mask.blobs())
                .allSatisfy(blob -> assertThat(blob.moved(1, 0)
                                .union(blob.moved(0, 1))
                                .union(blob)
                                .overlap(mask))
                        .isEqualTo(blob.area()));
    }

    @Property(seed = "10")
    void anOutlineIsClosedAndHoldsTheInsideOfItsMask(@ForAll long seed) {
        Mask solid = scattered(seed).solid();
        var points = new Outline(solid).points();
        var shape = new Path2D.Double();
        shape.moveTo(points.get(0).x(), points.get(0).y());
        points.forEach(point -> shape.lineTo(point.x(), point.y()));
        Mask.PixelTest in = solid.lookup();
        Mask core = Mask.where(
                AREA,
                (x, y) -> in.test(x, y)
                        && in.test(x - 1, y)
                        && in.test(x + 1, y)
                        && in.test(x, y - 1)
                        && in.test(x, y + 1));
        assertThat(points).endsWith(points.get(0));
        assertThat(Mask.where(AREA, (x, y) -> shape.contains(x + 0.5, y + 0.5)).overlap(core))
                .isEqualTo(core.area());
    }

    @Test
    void solidKeepsTheLargestPartAndFillsItsHoles() {
        Mask ringAndSpeck = Mask.where(
                AREA, (x, y) -> (x >= 0 && x < 5 && y >= 0 && y < 5 && (x != 2 || y != 2)) || (x == 9 && y == 9));
        assertThat(ringAndSpeck.solid()).isEqualTo(Mask.where(new Box(0, 0, 5, 5), (x, y) -> true));
    }

    @Test
    void aCropIsPaddedWhereThePictureEnds() {
        assertThat(new Picture(2, 1, 1, new byte[] {7, 9})
                        .crop(new Box(-1, 0, 3, 2))
                        .samples())
                .containsExactly(0, 7, 9, 0, 0, 0, 0, 0);
    }

    private static Mask scattered(long seed) {
        var random = new Random(seed);
        var set = new boolean[(int) AREA.area()];
        for (int i = 0; i < set.length; i++) {
            set[i] = random.nextInt(100) < 62;
        }
        return Mask.where(AREA, (x, y) -> set[(y - AREA.top()) * AREA.width() + x - AREA.left()]);
    }
}

package org.sonotriage.testing;

import java.awt.Color;
import java.util.List;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;

/** Sets a picture into a whole scanner screen, with banner, text, scale and grey bar. */
public enum Screens {
    BLACK(0, 0x202840, 150, 90, 30),
    CROWDED(0, 0x606060, 101, 45, 3),
    GREY(24, 0x000000, 333, 141, 14),
    WHITE(255, 0xFFFFFF, 190, 70, 10);

    private final int ground;
    private final int banner;
    private final int left;
    private final int top;
    private final int gap;

    Screens(int ground, int banner, int left, int top, int gap) {
        this.ground = ground;
        this.banner = banner;
        this.left = left;
        this.top = top;
        this.gap = gap;
    }

    public Box placeOf(Picture tissue) {
        return new Box(left, top, left + tissue.width(), top + tissue.height());
    }

    public Picture around(Picture tissue) {
        Box place = placeOf(tissue);
        int width = place.right() + 210;
        int height = place.bottom() + 120;
        var screen = new Canvas(width, height);
        screen.line(List.of(new Point(0, 0), new Point(width, height)), new Color(ground, ground, ground), 4.0 * width);
        screen.line(List.of(new Point(-50, 22), new Point(width + 50, 22)), new Color(banner), 44);
        screen.text("SIMULATED^PATIENT  ID 000123  GENERAL HOSPITAL  12:04:55", 6, 4, 18, Color.WHITE);
        for (int line = 0; line < 12; line++) {
            screen.text(
                    List.of("Gn 52", "D 4.0cm", "FR 36Hz", "MI 0.6").get(line % 4),
                    left - gap - 72,
                    top + 10 + 19 * line,
                    18,
                    line < 6 ? Color.WHITE : Color.YELLOW);
            screen.line(
                    List.of(
                            new Point(place.right() + gap + 2, top + 35.0 * line),
                            new Point(place.right() + gap + 9, top + 35.0 * line)),
                    Color.LIGHT_GRAY,
                    2);
        }
        var bar = new byte[24 * 256];
        for (int i = 0; i < bar.length; i++) {
            bar[i] = (byte) (255 - i / 24);
        }
        screen.draw(
                new Picture(24, 256, 1, bar).resize(24, Math.min(256, tissue.height())), place.right() + gap + 14, top);
        screen.text("LEFT 10 O'CLOCK 3 CM FN RAD", left, place.bottom() + gap, 26, Color.WHITE);
        screen.draw(tissue, left, top);
        return screen.toPicture();
    }
}

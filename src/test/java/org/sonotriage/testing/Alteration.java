package org.sonotriage.testing;

import java.awt.Color;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.sonotriage.imaging.Box;
import org.sonotriage.imaging.Canvas;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;

/** What another scanner or sonographer would change, though the breast is the same. It shares no code with training. */
public enum Alteration {
    NONE,
    CALIPERS_AND_TEXT,
    HALF_RESOLUTION,
    NARROW_FIELD,
    GAMMA_0_7,
    GAMMA_1_4,
    SEPIA;

    /** The part of the picture that is kept: for a narrow field, the lesion and a quarter of its width on each side. */
    public Box field(Picture picture, Box lesion) {
        int margin = Math.max(lesion.width() / 4, (picture.width() / 3 - lesion.width()) / 2);
        return this == NARROW_FIELD
                ? new Box(lesion.left() - margin, 0, lesion.right() + margin, picture.height())
                        .intersection(picture.bounds())
                : picture.bounds();
    }

    public Picture apply(Picture grey, Box lesion) {
        return switch (this) {
            case NONE, NARROW_FIELD -> grey.crop(field(grey, lesion));
            case CALIPERS_AND_TEXT -> measured(grey, lesion);
            case HALF_RESOLUTION -> grey.resize(grey.width() / 2, grey.height() / 2);
            case GAMMA_0_7 -> toned(grey, level -> Math.pow(level, 0.7));
            case GAMMA_1_4 -> toned(grey, level -> Math.pow(level, 1.4));
            case SEPIA -> toned(grey, level -> Math.pow(level, 0.85), level -> level, level -> 0.75 * level);
        };
    }

    private static Picture measured(Picture grey, Box lesion) {
        var canvas = new Canvas(grey.width(), grey.height());
        canvas.draw(grey, 0, 0);
        double x = (lesion.left() + lesion.right()) / 2.0;
        double y = (lesion.top() + lesion.bottom()) / 2.0;
        caliper(canvas, new Point(lesion.left(), y), new Point(lesion.right(), y), "1");
        caliper(canvas, new Point(x, lesion.top()), new Point(x, lesion.bottom()), "2");
        canvas.text("RT 10:00 3 CM FN", 12, grey.height() - 64, 20, Color.WHITE);
        canvas.text("1 L 1.42 cm", 12, grey.height() - 36, 16, Color.WHITE);
        return canvas.toPicture().grey();
    }

    private static void caliper(Canvas canvas, Point from, Point to, String number) {
        for (Point end : List.of(from, to)) {
            canvas.line(List.of(new Point(end.x() - 7, end.y()), new Point(end.x() + 7, end.y())), Color.WHITE, 2);
            canvas.line(List.of(new Point(end.x(), end.y() - 7), new Point(end.x(), end.y() + 7)), Color.WHITE, 2);
        }
        double length = Math.hypot(to.x() - from.x(), to.y() - from.y());
        for (double done = 0; done < 1; done += 9 / length) {
            var dot = new Point(from.x() + done * (to.x() - from.x()), from.y() + done * (to.y() - from.y()));
            canvas.line(List.of(dot, new Point(dot.x() + 1, dot.y())), Color.WHITE, 1);
        }
        canvas.text(number, (int) to.x() + 8, (int) to.y(), 16, Color.WHITE);
    }

    private static Picture toned(Picture grey, DoubleUnaryOperator... channels) {
        var samples = new byte[grey.samples().length * channels.length];
        for (int i = 0; i < samples.length; i++) {
            double level = (grey.samples()[i / channels.length] & 0xFF) / 255.0;
            samples[i] = (byte) (int) Math.round(255 * channels[i % channels.length].applyAsDouble(level));
        }
        return new Picture(grey.width(), grey.height(), channels.length, samples);
    }
}

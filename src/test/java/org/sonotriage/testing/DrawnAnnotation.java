package org.sonotriage.testing;

import java.awt.Color;
import java.awt.Font;
import java.awt.FontFormatException;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.sonotriage.imaging.Picture;
import org.sonotriage.scan.place.Place;
import org.sonotriage.scan.place.Plane;
import org.sonotriage.scan.place.Side;

/** A scanner's screen with an annotation drawn on it, under a banner that hints at the other side. */
public record DrawnAnnotation(Picture frame, String description, Place place) {
    private static final int WIDTH = 960;
    private static final int HEIGHT = 720;
    private static final int LEFT = 170;
    private static final int TOP = 130;

    /** Left, right, the hour and the distance. */
    private static final List<List<String>> WORDINGS = List.of(
            List.of("LT BREAST", "RT BREAST", "%d:00", "%d CMFN"),
            List.of("Left Breast", "Right Breast", "%d o'clock", "%d cm FN"),
            List.of("LT", "RT", "%d OC", "N+%d"),
            List.of("L BREAST", "R BREAST", "%d:00", "%dCM FN"),
            List.of("MAMMA LINKS", "MAMMA RECHTS", "%d UHR", "%d CM"),
            List.of("li. Mamma", "re. Mamma", "%d Uhr", "MA %d cm"),
            List.of("SEIN GAUCHE", "SEIN DROIT", "%dH", "%d CM DU MAMELON"),
            List.of("MAMA IZQ", "MAMA DER", "%d H", "%d CM"),
            List.of("Mama izquierda", "Mama derecha", "%d horas", "%d cm del pezón"),
            List.of("MAMA ESQUERDA", "MAMA DIREITA", "%dH", "%d CM"),
            List.of("MAMMELLA SX", "MAMMELLA DX", "ORE %d", "%d CM"));

    private static final Map<Plane, String> PLANES =
            Map.of(Plane.RADIAL, "RAD", Plane.ANTIRADIAL, "ARAD", Plane.TRANSVERSE, "TRANS", Plane.SAGITTAL, "SAG");
    private static final List<String> LEFT_NAMES = List.of("LINKS, ANNA", "L. SMITH", "GAUCHE", "IZQUIERDO", "LT");
    private static final List<String> RIGHT_NAMES = List.of("WRIGHT, MARY", "R. JONES", "DROIT", "RECHTS", "RT");
    private static final List<String> CLINICS =
            List.of("LEFT BANK BREAST CENTER", "WRIGHT BREAST CLINIC", "Klinikum rechts der Isar", "RIGHT BREAST CARE");
    private static final List<String> SETTINGS = List.of(
            "L12-5",
            "9L Breast",
            "ML6-15",
            "MI 1.2",
            "FR 32Hz",
            "RS",
            "Gn 52",
            "D 4.0",
            "DR 65",
            "Res",
            "L 1.2 cm",
            "R");
    private static final List<Color> COLOURS = List.of(
            Color.WHITE, Color.YELLOW, Color.CYAN, Color.GREEN, Color.ORANGE, new Color(0xD0D0D0), new Color(0xFF6060));

    public static List<Font> fonts(List<Path> files) throws IOException, FontFormatException {
        List<Font> fonts = new ArrayList<>();
        for (Path file : files) {
            fonts.add(Font.createFont(Font.TRUETYPE_FONT, file.toFile()));
        }
        return fonts;
    }

    public static DrawnAnnotation of(long seed, List<Font> fonts, Picture tissue) {
        var random = new SplittableRandom(seed);
        Side side = random.nextBoolean() ? Side.LEFT : Side.RIGHT;
        int clock = random.nextInt(1, 13);
        int cm = random.nextInt(1, 13);
        Plane plane = oneOf(List.of(Plane.values()), random);
        List<String> wording = WORDINGS.get((int) (seed % WORDINGS.size()));
        String breast = wording.get(side == Side.LEFT ? 0 : 1);
        String hour = String.format(Locale.ROOT, wording.get(2), clock);
        String rest = String.format(Locale.ROOT, wording.get(3), cm) + " " + PLANES.get(plane);
        List<String> lines = oneOf(
                List.of(
                        List.of(breast + " " + hour + " " + rest),
                        List.of(breast, hour + " " + rest),
                        List.of(breast + " " + hour, rest)),
                random);

        BufferedImage screen = screen(random, fonts, tissue, side);
        Graphics2D pen = pen(screen, random);
        Font font = oneOf(fonts, random).deriveFont((float) random.nextInt(14, 27));
        pen.setFont(font);
        pen.setColor(oneOf(COLOURS, random));
        int step = font.getSize() * 6 / 5;
        int width =
                lines.stream().mapToInt(pen.getFontMetrics()::stringWidth).max().orElseThrow();
        int x = random.nextInt(LEFT, Math.max(LEFT + 1, WIDTH - LEFT - width));
        int above = TOP - 8 - step * (lines.size() - 1);
        int y = oneOf(List.of(above, TOP + 40, random.nextInt(TOP + 100, 500), 570, 660), random);
        for (int line = 0; line < lines.size(); line++) {
            pen.drawString(lines.get(line), x, y + line * step);
        }
        String description = "%d: %s in %s %d, %06X, at %d,%d"
                .formatted(
                        seed,
                        lines,
                        font.getFontName(),
                        font.getSize(),
                        pen.getColor().getRGB() & 0xFFFFFF,
                        x,
                        y);
        var place = new Place(side, clock, false, null, (double) cm, plane, false);
        return new DrawnAnnotation(picture(screen), description, place);
    }

    /** The same kind of screen with all its traps, and no annotation. */
    public static Picture without(long seed, List<Font> fonts, Picture tissue) {
        var random = new SplittableRandom(seed);
        return picture(screen(random, fonts, tissue, random.nextBoolean() ? Side.LEFT : Side.RIGHT));
    }

    private static BufferedImage screen(SplittableRandom random, List<Font> fonts, Picture tissue, Side side) {
        var screen = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        Picture scaled = tissue.grey().resize(WIDTH - 2 * LEFT, 490);
        for (int y = 0; y < scaled.height(); y++) {
            for (int x = 0; x < scaled.width(); x++) {
                screen.setRGB(LEFT + x, TOP + y, 0x010101 * scaled.at(x, y));
            }
        }
        Graphics2D pen = pen(screen, random);
        pen.setColor(new Color(random.nextBoolean() ? 0x203050 : 0));
        pen.fillRect(0, 0, WIDTH, 66);
        pen.setColor(Color.WHITE);
        pen.setFont(oneOf(fonts, random).deriveFont((float) random.nextInt(13, 18)));
        int row = random.nextBoolean() ? 24 : 56;
        pen.drawString(oneOf(side == Side.LEFT ? RIGHT_NAMES : LEFT_NAMES, random), 10, row);
        pen.drawString(random.nextInt(1, 13) + oneOf(List.of(":00", ":30", ":30:15", ":00 PM"), random), 170, row);
        pen.drawString(oneOf(CLINICS, random), 400, row);
        pen.drawString("03/11/2026   ID 1200345", 10, 80 - row);
        pen.drawString("L12-5  Breast", 780, 80 - row);
        for (int i = 0; i < SETTINGS.size(); i++) {
            pen.drawString(SETTINGS.get(i), i < 6 ? 12 : WIDTH - 110, TOP + 20 + 24 * (i % 6));
        }
        pen.drawString(side == Side.LEFT ? "R" : "L", LEFT + 4, TOP + 16);
        return screen;
    }

    private static Graphics2D pen(BufferedImage screen, SplittableRandom random) {
        Graphics2D pen = screen.createGraphics();
        pen.setRenderingHint(
                RenderingHints.KEY_TEXT_ANTIALIASING,
                random.nextInt(3) == 0
                        ? RenderingHints.VALUE_TEXT_ANTIALIAS_OFF
                        : RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        return pen;
    }

    private static Picture picture(BufferedImage screen) {
        int[] pixels = screen.getRGB(0, 0, WIDTH, HEIGHT, null, 0, WIDTH);
        var samples = new byte[3 * pixels.length];
        for (int i = 0; i < samples.length; i++) {
            samples[i] = (byte) (pixels[i / 3] >> (16 - 8 * (i % 3)));
        }
        return new Picture(WIDTH, HEIGHT, 3, samples);
    }

    private static <T> T oneOf(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}

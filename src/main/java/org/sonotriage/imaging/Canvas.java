package org.sonotriage.imaging;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import javax.imageio.ImageIO;

/** Draws pictures, lines and ASCII text in colour. */
public final class Canvas {
    /** DejaVu Sans Mono Bold from space to tilde, as one strip: servers often have no fonts at all. */
    private static final Picture LETTERS = letters();

    private static final int LETTER_WIDTH = LETTERS.width() / ('~' - ' ' + 1);

    private final BufferedImage image;
    private final Graphics2D pen;

    public Canvas(int width, int height) {
        image = new BufferedImage(width, height, BufferedImage.TYPE_3BYTE_BGR);
        pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
    }

    /** The tallest text, up to a height, in which a line fits a width. */
    public static int textHeightToFit(String text, int width, int atMost) {
        return Math.max(6, Math.min(atMost, width * LETTERS.height() / (LETTER_WIDTH * Math.max(1, text.length()))));
    }

    public void draw(Picture picture, int left, int top) {
        byte[] rgb = picture.samples();
        if (picture.channels() == 1) {
            rgb = new byte[3 * rgb.length];
            for (int i = 0; i < rgb.length; i++) {
                rgb[i] = picture.samples()[i / 3];
            }
        }
        image.getRaster().setDataElements(left, top, picture.width(), picture.height(), rgb);
    }

    public void line(List<Point> points, Color colour, double width) {
        var path = new Path2D.Double();
        path.moveTo(points.getFirst().x(), points.getFirst().y());
        points.forEach(point -> path.lineTo(point.x(), point.y()));
        pen.setColor(colour);
        pen.setStroke(new BasicStroke((float) width, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        pen.draw(path);
    }

    /** On black, so that it can be read over tissue. */
    public void text(String text, int left, int top, int height, Color colour) {
        int width = Math.max(1, LETTER_WIDTH * height / LETTERS.height());
        pen.setColor(Color.BLACK);
        pen.fillRect(left, top, width * text.length(), height);
        var letter = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        for (int i = 0; i < text.length(); i++) {
            int index = (text.charAt(i) >= ' ' && text.charAt(i) <= '~' ? text.charAt(i) : '?') - ' ';
            Picture ink = LETTERS.crop(new Box(index * LETTER_WIDTH, 0, (index + 1) * LETTER_WIDTH, LETTERS.height()))
                    .resize(width, height);
            for (int at = 0; at < width * height; at++) {
                letter.setRGB(at % width, at / width, ink.samples()[at] << 24 | (colour.getRGB() & 0xFFFFFF));
            }
            pen.drawImage(letter, left + i * width, top, null);
        }
    }

    public Picture toPicture() {
        int width = image.getWidth();
        int height = image.getHeight();
        return new Picture(width, height, 3, (byte[]) image.getRaster().getDataElements(0, 0, width, height, null));
    }

    private static Picture letters() {
        try {
            return PictureFiles.of(ImageIO.read(Objects.requireNonNull(Canvas.class.getResource("letters.png"))));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

package org.sonotriage.scan.calipers;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Line2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Random;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.sonotriage.imaging.Picture;
import org.sonotriage.imaging.Point;

/** Draws on tissue as a scanner would, in a style that follows from a seed. */
final class Sketch {
    enum Form {
        PLUS,
        SALTIRE,
        OPEN_PLUS,
        OPEN_SALTIRE,
        ASTERISK
    }

    private static final List<Color> COLOURS = List.of(
            Color.WHITE, new Color(225, 225, 225), Color.YELLOW, Color.CYAN, new Color(90, 255, 90), Color.ORANGE);
    private static final List<String> FONTS = List.of(Font.SANS_SERIF, Font.SERIF, Font.MONOSPACED);

    private final BufferedImage image;
    private final Graphics2D pen;
    private final Form form;
    private final int reach;
    private final int stroke;
    private final boolean dotted;
    private final boolean numbered;
    private final boolean smooth;
    private final int quality;

    Sketch(Picture tissue, Random random) {
        image = new BufferedImage(tissue.width(), tissue.height(), BufferedImage.TYPE_3BYTE_BGR);
        var rgb = new byte[3 * tissue.samples().length];
        for (int i = 0; i < rgb.length; i++) {
            rgb[i] = tissue.samples()[i / 3];
        }
        image.getRaster().setDataElements(0, 0, tissue.width(), tissue.height(), rgb);
        form = List.of(Form.values()).get(random.nextInt(Form.values().length));
        reach = random.nextInt(form == Form.PLUS || form == Form.SALTIRE ? 4 : 6, 15);
        stroke = random.nextInt(1, 2 + reach / 5);
        dotted = random.nextBoolean();
        numbered = random.nextBoolean();
        smooth = random.nextBoolean();
        quality = random.nextInt(75, 101);
        pen = image.createGraphics();
        pen.setColor(COLOURS.get(random.nextInt(COLOURS.size())));
        pen.setFont(new Font(FONTS.get(random.nextInt(FONTS.size())), random.nextInt(2), random.nextInt(12, 25)));
        if (smooth) {
            pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        }
    }

    void caliper(Caliper caliper, int number) {
        cross(caliper.from());
        cross(caliper.to());
        if (dotted) {
            double clear = (reach + 2) / caliper.length();
            Point from = caliper.at(clear);
            Point to = caliper.at(1 - clear);
            pen.setStroke(new BasicStroke(
                    Math.min(stroke, 2), BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER, 1, new float[] {2, 5}, 0));
            pen.draw(new Line2D.Double(from.x(), from.y(), to.x(), to.y()));
        }
        if (numbered) {
            text(
                    String.valueOf(number),
                    (int) caliper.to().x() + reach + 3,
                    (int) caliper.to().y() + number * reach);
        }
    }

    void cross(Point centre) {
        int x = (int) centre.x();
        int y = (int) centre.y();
        int gap = form == Form.OPEN_PLUS || form == Form.OPEN_SALTIRE ? reach / 3 : 0;
        for (int across = -1; across <= 1; across++) {
            for (int down = -1; down <= 1; down++) {
                boolean diagonal = across != 0 && down != 0;
                if (form == Form.ASTERISK
                        || ((across != 0 || down != 0)
                                && diagonal == (form == Form.SALTIRE || form == Form.OPEN_SALTIRE))) {
                    draw(new Line2D.Double(x + gap * across, y + gap * down, x + reach * across, y + reach * down));
                }
            }
        }
    }

    void draw(Shape shape) {
        pen.setStroke(new BasicStroke(stroke, BasicStroke.CAP_BUTT, BasicStroke.JOIN_MITER));
        pen.draw(shape);
    }

    void fill(Shape shape) {
        pen.fill(shape);
    }

    void text(String text, int left, int baseline) {
        pen.drawString(text, left, baseline);
    }

    /** After JPEG compression, which halves the resolution of colour. */
    Picture picture() {
        ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
        ImageWriteParam settings = writer.getDefaultWriteParam();
        settings.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
        settings.setCompressionQuality(quality / 100f);
        var bytes = new ByteArrayOutputStream();
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), settings);
            out.flush();
            BufferedImage read =
                    ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(bytes.toByteArray())));
            var rgb = (byte[]) read.getRaster().getDataElements(0, 0, read.getWidth(), read.getHeight(), null);
            return new Picture(read.getWidth(), read.getHeight(), 3, rgb);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            writer.dispose();
        }
    }

    @Override
    public String toString() {
        return "%s reach %d stroke %d dotted %b numbered %b smooth %b quality %d %06x %s %d"
                .formatted(
                        form,
                        reach,
                        stroke,
                        dotted,
                        numbered,
                        smooth,
                        quality,
                        pen.getColor().getRGB() & 0xFFFFFF,
                        pen.getFont().getFontName(),
                        pen.getFont().getSize());
    }
}

package org.sonotriage.dicom.pixel.codec;

import java.awt.image.Raster;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Lossy 8-bit JPEG. It takes the raw components from Image I/O, so that colour is converted once, by us. */
record JpegDecoder(ImagePixel pixel, Encapsulation frames) implements Decoder {
    @Override
    public Samples decode(int frame) throws DicomException {
        byte[] stream = frames.frame(frame);
        var markers = new JpegMarkers(stream);
        markers.requireComplete();
        Raster raster = read(stream);
        Photometric tagged = pixel.photometricOf(raster.getNumBands());
        var samples = (byte[]) raster.getDataElements(0, 0, pixel.columns(), pixel.rows(), null);
        return new Samples(samples, 1, tagged.samples() == 3 ? markers.colourSpace(tagged) : tagged);
    }

    @Override
    public int held() {
        return frames.count();
    }

    private Raster read(byte[] stream) throws DicomException {
        ImageReader reader = ImageIO.getImageReadersByFormatName("jpeg").next();
        List<String> warnings = new ArrayList<>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(stream))) {
            reader.setInput(in, true, true);
            pixel.requireSize(reader.getWidth(0), reader.getHeight(0));
            Raster raster = reader.readRaster(0, null);
            // libjpeg only warns of lost data, and paints over it.
            if (warnings.stream().anyMatch(warning -> warning.contains("Corrupt") && !warning.contains("extraneous"))) {
                throw new DicomException("the JPEG frame is damaged: " + warnings.getFirst());
            }
            return raster;
        } catch (DicomException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw new DicomException("the JPEG frame cannot be decoded: " + e.getMessage(), e);
        } finally {
            reader.dispose();
        }
    }
}

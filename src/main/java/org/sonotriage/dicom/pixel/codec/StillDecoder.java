package org.sonotriage.dicom.pixel.codec;

import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_JPEG2000;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_JPEGLS;
import static org.bytedeco.ffmpeg.global.avcodec.AV_CODEC_ID_MJPEG;

import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.DicomFile;
import org.sonotriage.dicom.data.TransferSyntax.Compression;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** Lossless and 12-bit JPEG, JPEG-LS, JPEG 2000 and HTJ2K: a stream for each frame. */
final class StillDecoder implements Decoder {
    private static final byte CODING_STYLE = 0x52;
    private static final int COLOUR_TRANSFORM_FIELD = 8;

    private final ImagePixel pixel;
    private final Compression compression;
    private final Encapsulation frames;
    private final Ffmpeg ffmpeg;

    StillDecoder(ImagePixel pixel, DicomFile file) throws DicomException {
        this.pixel = pixel;
        compression = file.syntax().compression();
        frames = new Encapsulation(file.dataSet().fragments(), pixel.frames());
        ffmpeg = new Ffmpeg(
                compression == Compression.JPEG_2000
                        ? AV_CODEC_ID_JPEG2000
                        : compression == Compression.JPEG_LS ? AV_CODEC_ID_JPEGLS : AV_CODEC_ID_MJPEG,
                null);
    }

    @Override
    public Samples decode(int frame) throws DicomException {
        byte[] stream = frames.frame(frame);
        var markers = new JpegMarkers(stream);
        markers.requireComplete();
        if (compression == Compression.JPEG_LS && markers.isSampleInterleaved()) {
            return SampleInterleavedJpegLs.decode(pixel, markers);
        }
        ffmpeg.reset();
        ffmpeg.send(stream);
        Ffmpeg.check(ffmpeg.receive() ? 0 : -1);
        Photometric tagged = pixel.photometricOf(ffmpeg.components());
        boolean transformed =
                compression == Compression.JPEG_2000 && tagged.samples() == 3 && hasColourTransform(stream);
        return ffmpeg.samples(pixel, transformed ? Photometric.RGB : tagged);
    }

    @Override
    public int held() {
        return frames.count();
    }

    /** The decoder then gives RGB, whatever the tag says (ITU-T T.800 A.6.1). */
    private static boolean hasColourTransform(byte[] stream) {
        for (int at = 0; at + COLOUR_TRANSFORM_FIELD < stream.length; at++) {
            if (stream[at] == (byte) 0xFF && stream[at + 1] == CODING_STYLE && stream[at + 2] == 0) {
                return stream[at + COLOUR_TRANSFORM_FIELD] == 1;
            }
        }
        return false;
    }

    @Override
    public void close() {
        ffmpeg.close();
    }
}

package org.sonotriage.dicom.pixel.codec;

import static org.bytedeco.ffmpeg.global.avcodec.av_new_packet;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_alloc;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_free;
import static org.bytedeco.ffmpeg.global.avcodec.av_packet_unref;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_alloc_context3;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_find_decoder;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_flush_buffers;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_free_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_open2;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_parameters_to_context;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_receive_frame;
import static org.bytedeco.ffmpeg.global.avcodec.avcodec_send_packet;
import static org.bytedeco.ffmpeg.global.avutil.AVCOL_RANGE_JPEG;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EAGAIN;
import static org.bytedeco.ffmpeg.global.avutil.AVERROR_EOF;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_alloc;
import static org.bytedeco.ffmpeg.global.avutil.av_frame_free;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;
import static org.bytedeco.ffmpeg.global.avutil.av_pix_fmt_desc_get;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.bytedeco.ffmpeg.avcodec.AVCodecContext;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avutil.AVComponentDescriptor;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.avutil.AVFrame;
import org.bytedeco.ffmpeg.avutil.AVPixFmtDescriptor;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** One of FFmpeg's decoders: packets in, samples out. Its native library loads on first use. */
final class Ffmpeg implements AutoCloseable {
    /** AV_EF_EXPLODE: otherwise a damaged stream decodes to wrong pixels with no error. */
    private static final int FAIL_ON_ERRORS = 1 << 3;

    private final AVCodecContext codec;
    private final AVPacket packet;
    private final AVFrame frame;

    Ffmpeg(int codecId, @Nullable AVCodecParameters parameters) throws DicomException {
        av_log_set_level(AV_LOG_QUIET);
        codec = avcodec_alloc_context3(avcodec_find_decoder(codecId));
        packet = av_packet_alloc();
        frame = av_frame_alloc();
        if (parameters != null) {
            avcodec_parameters_to_context(codec, parameters);
        }
        codec.thread_count(1).max_pixels(Limits.FRAME_PIXELS).err_recognition(FAIL_ON_ERRORS);
        if (avcodec_open2(codec, codec.codec(), (AVDictionary) null) < 0) {
            close();
            throw new DicomException("the pixel data's codec cannot be started");
        }
    }

    static void check(int result) throws DicomException {
        if (result < 0) {
            throw new DicomException("the compressed pixel data is damaged, or in a form that is not supported");
        }
    }

    AVPacket emptyPacket() {
        av_packet_unref(packet);
        return packet;
    }

    void send(byte[] stream) throws DicomException {
        check(av_new_packet(emptyPacket(), stream.length));
        packet.data().put(stream);
        send(packet);
    }

    /** Null says that no more will come. */
    void send(@Nullable AVPacket next) throws DicomException {
        check(avcodec_send_packet(codec, next));
    }

    /** False when it has no frame to give. */
    boolean receive() throws DicomException {
        int result = avcodec_receive_frame(codec, frame);
        if (result == AVERROR_EAGAIN() || result == AVERROR_EOF) {
            return false;
        }
        check(frame.decode_error_flags() == 0 ? result : -1);
        return true;
    }

    /** Forgets the packets so far, and any error in them. */
    void reset() {
        avcodec_flush_buffers(codec);
    }

    /** Of the last frame, without any alpha. */
    int components() {
        return av_pix_fmt_desc_get(frame.format()).nb_components() < 3 ? 1 : 3;
    }

    boolean isFullRange() {
        return frame.color_range() == AVCOL_RANGE_JPEG;
    }

    /** The components of the last frame as they were coded, in any of FFmpeg's layouts. */
    Samples samples(ImagePixel pixel, Photometric photometric) throws DicomException {
        AVPixFmtDescriptor layout = av_pix_fmt_desc_get(frame.format());
        int components = photometric.samples();
        pixel.requireSize(frame.width(), frame.height());
        int size = layout.comp(0).depth() > 8 ? 2 : 1;
        var samples = new byte[pixel.pixels() * components * size];
        for (int component = 0; component < components; component++) {
            copy(layout, component, components, size, samples);
        }
        return new Samples(samples, size, photometric);
    }

    private void copy(AVPixFmtDescriptor layout, int index, int components, int size, byte[] into) {
        AVComponentDescriptor component = layout.comp(index);
        int halvedAcross = index == 0 ? 0 : layout.log2_chroma_w();
        int halvedDown = index == 0 ? 0 : layout.log2_chroma_h();
        // FFmpeg stretches 12 bits to the 16 of its layout.
        int stretch =
                codec.bits_per_raw_sample() > 0 ? Math.max(0, component.depth() - codec.bits_per_raw_sample()) : 0;
        int width = frame.width();
        int height = frame.height();
        int line = frame.linesize(component.plane());
        int step = component.step();
        int offset = component.offset();
        ByteBuffer plane = frame.data(component.plane())
                .capacity((long) line * (((height - 1) >> halvedDown) + 1))
                .asByteBuffer()
                .order(ByteOrder.LITTLE_ENDIAN);
        for (int y = 0; y < height; y++) {
            for (int x = 0; x < width; x++) {
                int from = (y >> halvedDown) * line + (x >> halvedAcross) * step + offset;
                int value = (size == 1 ? plane.get(from) & 0xFF : plane.getShort(from) & 0xFFFF) >> stretch;
                int to = ((y * width + x) * components + index) * size;
                into[to] = (byte) value;
                if (size == 2) {
                    into[to + 1] = (byte) (value >> 8);
                }
            }
        }
    }

    @Override
    public void close() {
        av_frame_free(frame);
        av_packet_free(packet);
        avcodec_free_context(codec);
    }
}

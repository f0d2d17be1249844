package org.sonotriage.dicom.pixel.codec;

import static org.bytedeco.ffmpeg.global.avformat.av_find_best_stream;
import static org.bytedeco.ffmpeg.global.avformat.av_read_frame;
import static org.bytedeco.ffmpeg.global.avformat.avformat_close_input;
import static org.bytedeco.ffmpeg.global.avformat.avformat_find_stream_info;
import static org.bytedeco.ffmpeg.global.avformat.avformat_open_input;
import static org.bytedeco.ffmpeg.global.avutil.AVMEDIA_TYPE_VIDEO;
import static org.bytedeco.ffmpeg.global.avutil.AV_LOG_QUIET;
import static org.bytedeco.ffmpeg.global.avutil.AV_NOPTS_VALUE;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_free;
import static org.bytedeco.ffmpeg.global.avutil.av_dict_set;
import static org.bytedeco.ffmpeg.global.avutil.av_log_set_level;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.bytedeco.ffmpeg.avcodec.AVCodec;
import org.bytedeco.ffmpeg.avcodec.AVCodecParameters;
import org.bytedeco.ffmpeg.avcodec.AVPacket;
import org.bytedeco.ffmpeg.avformat.AVFormatContext;
import org.bytedeco.ffmpeg.avutil.AVDictionary;
import org.bytedeco.ffmpeg.global.avcodec;
import org.jspecify.annotations.Nullable;
import org.sonotriage.dicom.data.DicomException;
import org.sonotriage.dicom.data.Limits;
import org.sonotriage.dicom.pixel.samples.ImagePixel;
import org.sonotriage.dicom.pixel.samples.Photometric;
import org.sonotriage.dicom.pixel.samples.Samples;

/** MPEG-2 and H.264: one stream for all frames, in any container that PS3.5 8.2.5 to 8.2.8 allows. */
final class VideoDecoder implements Decoder {
    private final ImagePixel pixel;
    private final List<ByteBuffer> fragments;
    private final AVFormatContext container = new AVFormatContext(null);
    private final int track;
    private final Ffmpeg ffmpeg;
    private int packets;

    /** Frames that were decoded or lost. */
    private int passed;

    private int inHand = -1;
    private long resumedAt = Long.MIN_VALUE;
    private boolean lost;
    private boolean drained;
    private boolean ended;

    VideoDecoder(ImagePixel pixel, List<ByteBuffer> fragments) throws DicomException {
        this.pixel = pixel;
        this.fragments = fragments;
        open();
        try {
            Ffmpeg.check(avformat_find_stream_info(container, (AVDictionary) null));
            track = av_find_best_stream(container, AVMEDIA_TYPE_VIDEO, -1, -1, (AVCodec) null, 0);
            Ffmpeg.check(track);
            AVCodecParameters video = container.streams(track).codecpar();
            Ffmpeg.check(
                    video.codec_id() == avcodec.AV_CODEC_ID_H264 || video.codec_id() == avcodec.AV_CODEC_ID_MPEG2VIDEO
                            ? 0
                            : -1);
            ffmpeg = new Ffmpeg(video.codec_id(), video);
        } catch (DicomException e) {
            avformat_close_input(container);
            throw e;
        }
    }

    @Override
    public Samples decode(int frame) throws DicomException {
        advanceTo(frame);
        if (frame != inHand) {
            throw frame < passed ? new DicomException("the video is damaged") : Decoder.endsAfter(passed);
        }
        Photometric colour = ffmpeg.isFullRange() ? Photometric.YBR_FULL : Photometric.YBR_PARTIAL_420;
        return ffmpeg.samples(pixel, ffmpeg.components() == 1 ? Photometric.MONOCHROME2 : colour);
    }

    /** Packets are quick to count, but one may be only a field. So more than are stated must prove to be frames. */
    @Override
    public int held() throws DicomException {
        try (var scout = new VideoDecoder(pixel, fragments)) {
            while (scout.packets <= pixel.frames()) {
                if (scout.nextPacket() == null) {
                    return scout.packets;
                }
            }
        }
        try (var scout = new VideoDecoder(pixel, fragments)) {
            scout.advanceTo(Limits.FRAMES);
            return scout.passed;
        }
    }

    private void advanceTo(int frame) {
        while (passed <= frame && !ended) {
            try {
                if (!lost && ffmpeg.receive()) {
                    inHand = passed++;
                } else if (drained) {
                    ended = true;
                } else {
                    feed();
                }
            } catch (DicomException damage) {
                lost = true;
            }
        }
        if (lost && ended) {
            passed = Math.max(passed, packets);
        }
    }

    /** Frames are built on earlier ones, so after damage all are lost up to the next key frame. */
    private void feed() throws DicomException {
        AVPacket packet = nextPacket();
        drained = packet == null;
        if (packet != null && lost && (packet.flags() & avcodec.AV_PKT_FLAG_KEY) != 0) {
            ffmpeg.reset();
            lost = false;
            passed = Math.max(passed, packets - 1);
            resumedAt = packet.pts();
        }
        if (packet != null && packet.pts() != AV_NOPTS_VALUE && packet.pts() < resumedAt) {
            // It is shown before the key frame, and needs one that is lost.
            passed++;
        } else if (!lost) {
            ffmpeg.send(packet);
        }
    }

    private @Nullable AVPacket nextPacket() {
        for (AVPacket packet = ffmpeg.emptyPacket(); av_read_frame(container, packet) >= 0; ffmpeg.emptyPacket()) {
            if (packet.stream_index() == track) {
                packets++;
                return packet;
            }
        }
        return null;
    }

    /** MP4 needs to seek, so the stream goes through a private file, which is unlinked once it is open. */
    private void open() throws DicomException {
        av_log_set_level(AV_LOG_QUIET);
        var options = new AVDictionary(null);
        // A playlist in the pixel data must not make FFmpeg open other files or hosts.
        av_dict_set(options, "format_whitelist", "mpegvideo,mpeg,mpegts,h264,mov", 0);
        av_dict_set(options, "codec_whitelist", "mpeg2video,h264", 0);
        av_dict_set(options, "protocol_whitelist", "file", 0);
        try {
            Path file = Files.createTempFile("sonotriage", "");
            try (var channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                for (ByteBuffer fragment : fragments) {
                    for (ByteBuffer rest = fragment.slice(); rest.hasRemaining(); ) {
                        channel.write(rest);
                    }
                }
                Ffmpeg.check(avformat_open_input(container, file.toString(), null, options));
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new DicomException("the video cannot be opened: " + e.getMessage(), e);
        } finally {
            av_dict_free(options);
        }
    }

    @Override
    public void close() {
        ffmpeg.close();
        avformat_close_input(container);
    }
}

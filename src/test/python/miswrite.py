"""Writes one RGB image under wrong tags, and as clips with faults in their frames: IMAGE FOLDER."""

import io
import itertools
import struct
import sys
from pathlib import Path

import av
import imagecodecs
import numpy as np
import pydicom
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate, itemize_fragment
from pydicom.pixels import convert_color_space
from pydicom.pixels.encoders import RLELosslessEncoder

source, folder = map(Path, sys.argv[1:])
image = pydicom.dcmread(source)
colour = image.pixel_array
rows, columns = colour.shape[:2]
FRAMES = 6
VIDEO_FRAMES = 12


def write(name, syntax, data, **attributes):
    image.file_meta.TransferSyntaxUID = syntax
    usual = {"PhotometricInterpretation": "RGB", "SamplesPerPixel": 3, "PlanarConfiguration": 0, "NumberOfFrames": None}
    image.update(usual | attributes)
    image.add_new("PixelData", "OB", data)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    image.save_as(folder / name, enforce_file_format=True)


def save(name, pixels):
    (folder / "expected").mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(folder / f"expected/{name}.png")


def jpeg(samples, mode=None, **options):
    stream = io.BytesIO()
    picture = Image.frombytes(mode, (columns, rows), samples.tobytes()) if mode else Image.fromarray(samples)
    picture.save(stream, "JPEG", **{"quality": 97, "subsampling": 0} | options)
    return stream.getvalue()


def rle(samples):
    return RLELosslessEncoder.encode(
        samples.tobytes(),
        rows=rows,
        columns=columns,
        samples_per_pixel=samples.size // (rows * columns),
        photometric_interpretation="RGB" if samples.ndim == 3 else "MONOCHROME2",
        planar_configuration=0,
        bits_allocated=8,
        bits_stored=8,
        pixel_representation=0,
        number_of_frames=1,
    )


def jpeg_lossless(samples):
    space = "RGB" if samples.ndim == 3 else "GRAYSCALE"
    return imagecodecs.jpeg8_encode(samples, lossless=True, colorspace=space, outcolorspace=space)


LOSSLESS = {
    "rle": (uid.RLELossless, rle),
    "jpeg-lossless": (uid.JPEGLosslessSV1, jpeg_lossless),
    "jpeg-ls": (uid.JPEGLSLossless, imagecodecs.jpegls_encode),
    "jpeg-2000": (uid.JPEG2000Lossless, lambda samples: imagecodecs.jpeg2k_encode(samples, codecformat="J2K")),
}


def codings(pixels):
    """Each as its name, its transfer syntax and its pixel data."""
    if pixels.ndim == 2:
        forms = {"grey": pixels}
        jpegs = {"grey": jpeg(pixels)}
    else:
        ybr = convert_color_space(pixels, "RGB", "YBR_FULL")
        forms = {"rgb": pixels, "ybr": ybr}
        forms |= {f"{name}-planes": each.transpose(2, 0, 1).reshape(pixels.shape) for name, each in forms.items()}
        forms |= {
            f"{name}-unwoven": forms[name].reshape(3, rows, columns).transpose(1, 2, 0) for name in ("rgb", "ybr")
        }
        yield "native-422", uid.ExplicitVRLittleEndian, ybr.reshape(-1, 6)[:, [0, 3, 1, 2]].tobytes()
        plain = jpeg(pixels)
        jpegs = {
            "ybr": plain,
            "ybr-422": jpeg(pixels, subsampling=1),
            "ybr-without-jfif": plain[:2] + plain[20:],
            "rgb": jpeg(pixels, keep_rgb=True),
            "rgb-under-jfif": jpeg(pixels, "YCbCr"),
            "ybr-marked-rgb": jpeg(ybr, keep_rgb=True),
            "converted-twice": jpeg(ybr),
        }
    for name, stream in jpegs.items():
        yield f"jpeg-{name}", uid.JPEGBaseline8Bit, encapsulate([stream])
    for name, samples in forms.items():
        # Only a compressor that was told of planes unweaves pixels.
        if "unwoven" not in name:
            yield f"native-{name}", uid.ExplicitVRLittleEndian, samples.tobytes()
        for codec, (syntax, encode) in LOSSLESS.items():
            yield f"{codec}-{name}", syntax, encapsulate([bytes(encode(np.ascontiguousarray(samples)))])


def wrong_tags(name, pixels):
    save(name, pixels)
    for coding, syntax, data in codings(pixels):
        native = syntax == uid.ExplicitVRLittleEndian
        terms = ("RGB", "YBR_FULL", "YBR_FULL_422", "MONOCHROME2", None)
        for term, planar, samples in itertools.product(terms, (0, 1) if native else (0,), (1, 3) if native else (3,)):
            # Planes under a grey tag are three frames, and pairs under it may be 16 bits.
            says_grey = term == "MONOCHROME2" or (term is None and samples == 1)
            if native and says_grey and ("planes" in coding or "422" in coding):
                continue
            tags = {"PhotometricInterpretation": term, "PlanarConfiguration": planar, "SamplesPerPixel": samples}
            write(f"tags/{name}.{coding}.{term}.{planar}.{samples}", syntax, data, **tags)


def items(streams, pieces):
    """With an offset table that is wrong."""
    cuts = [(stream, 2 * (len(stream) // (2 * pieces) + 1)) for stream in streams]
    fragments = [stream[at : at + size] for stream, size in cuts for at in range(0, len(stream), size)]
    table = struct.pack("<3I", 0, 2, 4)
    return b"".join(itemize_fragment(each + bytes(len(each) % 2)) for each in [table, *fragments])


def faulty_clips(frames):
    """Named for the frames that they count, and for those that cannot be read."""
    stated = {"6.-": (None, 0, 1, 2, 4, 6), "9.789": (9,), "12.789ABC": (12,)}
    ybr = [convert_color_space(frame, "RGB", "YBR_FULL") for frame in frames]
    natives = {
        "pixels": (np.array(frames), {}),
        "planes": (np.array(frames).transpose(0, 3, 1, 2), {"PlanarConfiguration": 1}),
        "422": (np.array(ybr).reshape(-1, 6)[:, [0, 3, 1, 2]], {"PhotometricInterpretation": "YBR_FULL_422"}),
        "grey": (np.array(ybr)[..., 0], {"PhotometricInterpretation": "MONOCHROME2", "SamplesPerPixel": 1}),
    }
    for form, (samples, tags) in natives.items():
        data, syntax = samples.tobytes(), uid.ExplicitVRLittleEndian
        write(f"clips/6.6.native-{form}-cut", syntax, data[:-1000], NumberOfFrames=FRAMES, **tags)
        for outcome, numbers in stated.items():
            for number in numbers:
                write(f"clips/{outcome}.native-{form}-stating-{number}", syntax, data, NumberOfFrames=number, **tags)
    for codec, (syntax, encode) in (LOSSLESS | {"jpeg": (uid.JPEGBaseline8Bit, jpeg)}).items():
        streams = [bytes(encode(frame)) for frame in frames]
        for pieces in (1,) if codec == "rle" else (1, 2):
            name = f"{codec}-in-{pieces}"
            for outcome, numbers in stated.items():
                for number in numbers:
                    write(
                        f"clips/{outcome}.{name}-stating-{number}",
                        syntax,
                        items(streams, pieces),
                        NumberOfFrames=number,
                    )
            for bad in (0, 2, 5):
                for fault, stream in {"zeros": bytes(2000), "cut": streams[bad][:2000]}.items():
                    data = items([*streams[:bad], stream, *streams[bad + 1 :]], pieces)
                    write(f"clips/6.{bad + 1}.{name}-{fault}", syntax, data, NumberOfFrames=FRAMES)


def video(frames, codec, container, damaged=None):
    """A key frame is followed by three others."""
    coded = io.BytesIO()
    with av.open(coded, "w", format=container) as output:
        track = output.add_stream(codec, 25, width=columns, height=rows, pix_fmt="yuv420p", bit_rate=20_000_000)
        track.options = {"g": "4", "bf": "0", "sc_threshold": "0" if codec == "libx264" else "1000000000"}
        packets = [each for frame in frames for each in track.encode(av.VideoFrame.from_ndarray(frame, format="rgb24"))]
        for number, packet in enumerate(packets + track.encode(), 1):
            if number == damaged:
                kept = bytes(packet)[: packet.size // 2]
                packet.update(kept + b"\xff" * (packet.size - len(kept)))
            output.mux(packet)
    return encapsulate([coded.getvalue()], has_bot=False)


def faulty_videos(frames):
    forms = (("mpeg2video", "mpegts", uid.MPEG2MPML), ("libx264", "mp4", uid.MPEG4HP41))
    for codec, container, syntax in forms:
        data = video(frames, codec, container)
        for outcome, number in (("12.-", None), ("12.-", 5), ("12.-", 12), ("14.DE", 14)):
            write(f"clips/{outcome}.{codec}-stating-{number}", syntax, data, NumberOfFrames=number)
        # MPEG-2's decoder still holds the frame before the damaged one.
        outcomes = ("1234", "45678", "89ABC") if codec == "mpeg2video" else ("1234", "5678", "9ABC")
        for outcome, damaged in zip(outcomes, (1, 5, 9), strict=True):
            data = video(frames, codec, container, damaged)
            write(f"clips/12.{outcome}.{codec}-damaged", syntax, data, NumberOfFrames=VIDEO_FRAMES)


wrong_tags("colour", colour)
wrong_tags("tinted", (colour * (1, 0.8, 0.45)).astype("u1"))
wrong_tags("grey", np.ascontiguousarray(colour[..., 1]))
clip = [np.roll(colour, 16 * number, axis=1) for number in range(VIDEO_FRAMES)]
for number, frame in enumerate(clip, 1):
    save(number, frame)
faulty_clips(clip[:FRAMES])
faulty_videos(clip)

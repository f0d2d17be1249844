"""Writes one image in every encoding, with DCMTK, pydicom, imagecodecs and PyAV: IMAGE FOLDER."""

import io
import subprocess
import sys
from pathlib import Path

import av
import imagecodecs
import numpy as np
import pydicom
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate
from pydicom.pixels import convert_color_space

source, folder = map(Path, sys.argv[1:])
pixels = pydicom.dcmread(source).pixel_array
rows, columns = pixels.shape[:2]
for part in ("lossless", "lossy", "video", "frames"):
    (folder / part).mkdir(parents=True)


def write(name, data, syntax=uid.ExplicitVRLittleEndian, **attributes):
    image = pydicom.dcmread(source)
    image.file_meta.TransferSyntaxUID = syntax
    image.update(attributes | {"SOPInstanceUID": uid.generate_uid()})
    for element in image:
        element.VR = element.VR.replace("US or SS", "US")
    image.add_new("PixelData", "OW" if image.BitsAllocated == 16 else "OB", data)
    image.save_as(folder / name, enforce_file_format=True)
    return folder / name


def with_dcmtk(original, name, *command):
    subprocess.run([*command, original, folder / name], check=True)


def lossless(name, samples, **attributes):
    """In every lossless transfer syntax."""
    plain = write(f"lossless/{name}", samples.tobytes(), **attributes)
    commands = {
        "implicit": ["dcmconv", "+ti"],
        "big-endian": ["dcmconv", "+tb"],
        "deflated": ["dcmconv", "+td"],
        "rle": ["dcmcrle"],
        "jpeg-sv1": ["dcmcjpeg", "+e1"],
        "jpeg-sv6": ["dcmcjpeg", "+el"],
        "jpeg-ls-planes": ["dcmcjpls", "+in"],
        "jpeg-ls-lines": ["dcmcjpls", "+il"],
        "jpeg-ls-samples": ["dcmcjpls", "+is"],
    }
    for form, command in commands.items():
        with_dcmtk(plain, f"lossless/{name}-{form}", *command)
    if samples.ndim == 3:
        attributes |= {"PhotometricInterpretation": "YBR_RCT"}
    stream = imagecodecs.jpeg2k_encode(samples, codecformat="J2K", bitspersample=attributes.get("BitsStored"))
    write(f"lossless/{name}-jpeg-2000", encapsulate([stream], 3, has_bot=False), uid.JPEG2000Lossless, **attributes)
    if "BitsStored" not in attributes:
        stream = imagecodecs.htj2k_encode(samples, reversible=True)
        write(f"lossless/{name}-htj2k", encapsulate([bytes(stream)]), uid.HTJ2KLossless, **attributes)


def palette(name, entries, bits, segmented=False):
    tables = {"PhotometricInterpretation": "PALETTE COLOR"}
    for colour in ("Red", "Green", "Blue"):
        tables[f"{colour}PaletteColorLookupTableDescriptor"] = [256, 0, bits]
        tables[f"{'Segmented' * segmented}{colour}PaletteColorLookupTableData"] = entries.tobytes()
    write(f"lossless/palette-{name}", (255 - pixels).tobytes(), **tables)


def grey_forms():
    lossless("12-bit", np.rint(pixels * (4095 / 255)).astype("<u2"), BitsAllocated=16, BitsStored=12, HighBit=11)
    write("lossless/16-bit", (pixels.astype("<u2") * 257).tobytes(), BitsAllocated=16, BitsStored=16, HighBit=15)
    write("lossless/inverted", (255 - pixels).tobytes(), PhotometricInterpretation="MONOCHROME1")
    colour = {"SamplesPerPixel": 3, "PlanarConfiguration": 0}
    write("lossless/rgb", pixels.repeat(3).tobytes(), PhotometricInterpretation="RGB", **colour)
    neutral = np.full_like(pixels, 128)
    write(
        "lossless/ybr", np.dstack([pixels, neutral, neutral]).tobytes(), PhotometricInterpretation="YBR_FULL", **colour
    )
    write("lossless/retired-class", pixels.tobytes(), SOPClassUID="1.2.840.10008.5.1.4.1.1.6")
    write("lossless/secondary-capture", pixels.tobytes(), SOPClassUID=uid.SecondaryCaptureImageStorage)
    falling = np.arange(255, -1, -1)
    palette("16-bit", (falling * 257).astype("<u2"), 16)
    palette("8-bit", falling.astype("u1"), 8)
    palette("8-bit-in-words", falling.astype("<u2"), 8)
    palette("segmented", np.array([0, 1, 65535, 1, 255, 0], "<u2"), 16, segmented=True)


def colour_forms():
    write("lossless/planar", pixels.transpose(2, 0, 1).tobytes(), PlanarConfiguration=1)
    write(
        "lossless/planar-tag-on-jpeg-ls",
        encapsulate([imagecodecs.jpegls_encode(pixels)]),
        uid.JPEGLSLossless,
        PlanarConfiguration=1,
    )
    ybr = convert_color_space(pixels, "RGB", "YBR_FULL")
    full = write("lossy/ybr", ybr.tobytes(), PhotometricInterpretation="YBR_FULL")
    with_dcmtk(full, "lossy/ybr-rle", "dcmcrle")
    with_dcmtk(full, "lossy/ybr-jpeg-lossless", "dcmcjpeg", "+e1")
    pairs = ybr.reshape(-1, 6)[:, [0, 3, 1, 2]]
    write("lossy/ybr-422", pairs.tobytes(), PhotometricInterpretation="YBR_FULL_422")
    with_dcmtk(source, "lossy/jpeg", "dcmcjpeg", "+eb", "+q", "97")
    with_dcmtk(source, "lossy/jpeg-really-rgb", "dcmcjpeg", "+eb", "+q", "97", "+cr")
    for form in ("+il", "+is"):
        with_dcmtk(source, f"lossy/jpeg-ls{form}", "dcmcjpls", "+en", form)
    for subsampling in (0, 1):
        stream = io.BytesIO()
        Image.fromarray(pixels).save(stream, "JPEG", quality=97, subsampling=subsampling)
        write(f"lossy/jpeg-wrongly-tagged-rgb-{subsampling}", encapsulate([stream.getvalue()]), uid.JPEGBaseline8Bit)
    video("mpeg2video", "mpeg2video", uid.MPEG2MPML)
    video("mpeg2video", "mpeg", uid.MPEG2MPML)
    video("mpeg2video", "mpegts", uid.MPEG2MPHL)
    video("libx264", "mp4", uid.MPEG4HP41)
    video("libx264", "mpegts", uid.MPEG4HP41F)


def video(codec, container, syntax):
    coded = io.BytesIO()
    with av.open(coded, "w", format=container) as output:
        track = output.add_stream(codec, 25, width=columns, height=rows, pix_fmt="yuv420p", bit_rate=20_000_000)
        for number in range(1, 13):
            frame = np.roll(pixels, 16 * number, axis=1)
            Image.fromarray(frame).save(folder / f"frames/{number}.png")
            output.mux(track.encode(av.VideoFrame.from_ndarray(frame, format="rgb24")))
        output.mux(track.encode())
    write(
        f"video/{codec}-in-{container}",
        encapsulate([coded.getvalue()], 3 if syntax == uid.MPEG4HP41F else 1, has_bot=False),
        syntax,
        SOPClassUID=uid.UltrasoundMultiFrameImageStorage,
        PhotometricInterpretation="YBR_PARTIAL_420",
        NumberOfFrames=12,
    )


lossless("8-bit", pixels)
(colour_forms if pixels.ndim == 3 else grey_forms)()

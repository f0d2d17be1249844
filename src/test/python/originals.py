"""Originals in many encodings, and whether they arrived whole: write IMAGE FOLDER, or compare FOLDER ARRIVED..."""

import copy
import io
import subprocess
import sys
from pathlib import Path

import av
import imagecodecs
import numpy as np
import pydicom
from pydicom import uid
from pydicom.encaps import encapsulate, encapsulate_extended

RAW_DATA = 0x7FE11001
DESCRIBING_PIXELS = {"PixelData", "PhotometricInterpretation", "LossyImageCompression", "IconImageSequence"}
DCMTK = {
    "big-endian": ["dcmconv", "+tb", "+g"],
    "deflated": ["dcmconv", "+td"],
    "rle": ["dcmcrle", "+g"],
    "jpeg-lossless": ["dcmcjpeg", "+e1"],
    "jpeg-ls": ["dcmcjpls"],
}


def clips(source):
    """Two frames of an odd size each: the samples, the bits stored and the photometric interpretation."""
    grey = source.pixel_array[100:163, 100:195]
    grey = np.stack([grey, grey[::-1]])
    colour = np.stack([grey, grey // 2, 255 - grey // 3], axis=-1)
    noise = np.random.default_rng(10).integers(0, 1 << 16, grey.shape)
    return {
        "grey": (grey, 8, "MONOCHROME2"),
        "inverted": (grey, 8, "MONOCHROME1"),
        "rgb": (colour, 8, "RGB"),
        "ybr": (colour, 8, "YBR_FULL"),
        "12-bit": ((noise >> 4).astype("u2"), 12, "MONOCHROME2"),
        "16-bit": (noise.astype("u2"), 16, "MONOCHROME2"),
        "signed": (noise.astype("i2"), 16, "MONOCHROME2"),
    }


def with_raw_data(source, samples, bits, photometric):
    image = copy.deepcopy(source)
    image.set_pixel_data(samples, photometric, bits)
    image.SOPClassUID = uid.UltrasoundMultiFrameImageStorage
    icon, raw = pydicom.Dataset(), pydicom.Dataset()
    icon.file_meta = pydicom.dataset.FileMetaDataset()
    icon.set_pixel_data(samples[0, :32, :32], photometric, bits, generate_instance_uid=False)
    image.IconImageSequence = [icon]
    raw.private_block(0x7FE1, "RAW", create=True).add_new(1, "OB", bytes(range(256)) * 300)
    image.private_block(0x7FE1, "RAW", create=True).add_new(1, "SQ", [raw])
    return image


def h264(frames):
    stream = io.BytesIO()
    with av.open(stream, "w", "mpegts") as container:
        video = container.add_stream("libx264", 25, {"crf": "5"}, width=frames.shape[2], height=frames.shape[1])
        for frame in [*(av.VideoFrame.from_ndarray(np.ascontiguousarray(each), "rgb24") for each in frames), None]:
            container.mux(video.encode(frame))
    return stream.getvalue()


def write(path, folder):
    source = pydicom.dcmread(path)
    folder.mkdir()

    def save(image, name, syntax=uid.ExplicitVRLittleEndian):
        image.SOPInstanceUID, image.SeriesDescription = uid.generate_uid(), name
        image.file_meta.TransferSyntaxUID = syntax
        image.save_as(folder / name, enforce_file_format=True)
        np.save(folder.parent / f"{name}.npy", samples)

    def with_dcmtk(image, name, *command):
        save(image, name)
        subprocess.run([*command, folder / name, folder / name], check=True)

    for kind, (samples, bits, photometric) in clips(source).items():
        image = with_raw_data(source, samples, bits, photometric)
        for form, command in DCMTK.items():
            with_dcmtk(image, f"{kind}-{form}", *command)
        if kind in ("grey", "rgb"):
            with_dcmtk(image, f"{kind}-lossy-jpeg", "dcmcjpeg", "+eb", "+q", "98", "+un")
            # DCMTK rescales grey levels before it compresses them.
            np.save(folder.parent / f"{kind}-lossy-jpeg.npy", pydicom.pixels.pixel_array(folder / f"{kind}-lossy-jpeg"))
        streams = [
            imagecodecs.jpeg2k_encode(frame, codecformat="J2K", bitspersample=bits, mct=kind == "rgb")
            for frame in samples
        ]
        image.PixelData, image.ExtendedOffsetTable, image.ExtendedOffsetTableLengths = encapsulate_extended(streams)
        image.PhotometricInterpretation = photometric.replace("RGB", "YBR_RCT")
        save(image, f"{kind}-jpeg-2000", uid.JPEG2000Lossless)

    samples = clips(source)["rgb"][0][:, :62, :94]
    image = with_raw_data(source, samples, 8, "RGB")
    planes = copy.deepcopy(image)
    planes.PlanarConfiguration, planes.PixelData = 1, samples.transpose(0, 3, 1, 2).tobytes()
    with_dcmtk(planes, "planar-rle", "dcmcrle")
    stream = h264(samples)
    with av.open(io.BytesIO(stream)) as video:
        samples = np.stack([frame.to_ndarray(format="rgb24") for frame in video.decode()])
    image.PixelData, image.PhotometricInterpretation = encapsulate([stream]), "YBR_PARTIAL_420"
    save(image, "lossy-video", uid.MPEG4HP41)


def without_group_lengths(path):
    image = pydicom.dcmread(path)
    image.walk(lambda item, element: item.pop(element.tag) if element.tag.element == 0 else None)
    return image


def compare(folder, *arrived):
    originals = [without_group_lengths(path) for path in folder.iterdir()]
    assert len(originals) > 40
    for pacs in arrived:
        copies = {each.SOPInstanceUID: each for each in map(without_group_lengths, pacs.iterdir())}
        for original in originals:
            name, image = original.SeriesDescription, copies[original.SOPInstanceUID]
            expected = np.load(folder.parent / f"{name}.npy").astype(int)
            lossy = "lossy" in name
            assert not image.file_meta.TransferSyntaxUID.is_compressed, name
            error = np.abs(pydicom.pixels.pixel_array(image, raw=True) - expected).mean()
            assert error <= (4 if lossy else 0), (name, error)
            assert (image.get("LossyImageCompression") == "01") == lossy, name
            colours = "RGB" if lossy and expected.ndim == 4 else original.PhotometricInterpretation
            assert image.PhotometricInterpretation == colours.replace("YBR_RCT", "RGB"), name
            assert image[RAW_DATA][0][RAW_DATA].value == original[RAW_DATA][0][RAW_DATA].value, name
            assert len(image.IconImageSequence[0].PixelData) == expected[0, :32, :32].size * image.BitsAllocated // 8
            assert "ExtendedOffsetTable" not in image, name
            for element in original:
                if element.tag.group < 0x7FE0 and element.keyword not in DESCRIBING_PIXELS:
                    assert image[element.tag].value == element.value, (name, element)


{"write": write, "compare": compare}[sys.argv[1]](*map(Path, sys.argv[2:]))

"""Burned-in text, by the product's recogniser. Its search for lines is simpler, and it makes no sense of the words."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps
from scipy import ndimage

os.environ["ORT_DISABLE_TELEMETRY"] = "1"
import onnxruntime

GRAPH = Path(__file__).parent.parent / "text" / "recogniser.onnx"
HEIGHT = 32
STROKE, GAP = 6, 25
"""The least height of a letter's stem, and the widest gap within a line, in pixels."""


def read(picture: Image.Image) -> list[str]:
    levels = np.asarray(picture).astype(np.int16)
    steps = np.abs(levels[:, 2:] - levels[:, :-2])
    textured = steps[::8][steps[::8] > 0]
    sharp = steps >= 1.5 * np.clip(6 * np.median(textured) if textured.size else 0, 30, 64)
    stems = np.logical_and.reduce([sharp[row : len(sharp) - STROKE + row + 1] for row in range(STROKE)])
    if not stems.any():
        return []
    lines, _ = ndimage.label(ndimage.maximum_filter1d(stems, GAP, axis=1))
    windows = (
        picture.crop((columns.start, rows.start - 2, columns.stop, rows.stop + STROKE + 2))
        for rows, columns in ndimage.find_objects(lines)
        if np.count_nonzero(stems[rows, columns].any(0)) >= 6
    )
    return [_recognised(window.size, window.tobytes()) for window in windows]


@lru_cache(512)
def _recognised(size: tuple[int, int], pixels: bytes) -> str:
    width = min(max(round(1.2 * HEIGHT * size[0] / size[1]), 32), 2048)
    line = ImageOps.invert(ImageOps.autocontrast(Image.frombytes("L", size, pixels))).resize((width, HEIGHT))
    network = _network()
    planes = np.repeat(np.asarray(line, np.float32)[None, None] / 127.5 - 1, 3, axis=1)
    best = network.run(None, {network.get_inputs()[0].name: planes})[0][0].argmax(1)
    alphabet = network.get_modelmeta().custom_metadata_map["alphabet"]
    return "".join(alphabet[each - 1] for each in best[np.diff(best, prepend=0) != 0] if each)


@lru_cache(1)
def _network() -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(GRAPH, options)

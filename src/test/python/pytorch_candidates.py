"""PACK FOLDER: for each N.png, the peer's outlines as N-0.mask, N-1.mask, ... and their probabilities as N.json."""

import json
import sys
from pathlib import Path

from PIL import Image

from pipeline import Pipeline

pack, pictures = map(Path, sys.argv[1:])
pipeline = Pipeline(pack)
for file in pictures.glob("*.png"):
    found = pipeline.candidates(Image.open(file).convert("L"))
    file.with_suffix(".json").write_text(json.dumps([each.probability for each in found]))
    for number, each in enumerate(found):
        Image.fromarray(each.mask.astype("uint8")).save(pictures / f"{file.stem}-{number}.mask", "PNG")

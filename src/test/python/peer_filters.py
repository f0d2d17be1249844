"""Independent filters on a grey PNG. `otsu FILE` prints three thresholds; `bm3d FILE DEVIATION OUT` prints seconds."""

import sys
import time

import numpy as np
from PIL import Image

picture = np.array(Image.open(sys.argv[2]))
if sys.argv[1] == "otsu":
    from skimage.filters import threshold_multiotsu

    print(threshold_multiotsu(picture, classes=4).tolist())
else:
    from bm3d import bm3d

    started = time.perf_counter()
    denoised = bm3d(picture / 255, float(sys.argv[3]) / 255)
    print(time.perf_counter() - started)
    Image.fromarray((denoised * 255).round().clip(0, 255).astype(np.uint8)).save(sys.argv[4])

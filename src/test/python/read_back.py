"""Reads a study's SEGs and SR with highdicom, and writes what it found as PNG masks and JSON: RESULTS OUT."""

import json
import sys
from pathlib import Path

import highdicom
import pydicom
from PIL import Image

results, out = map(Path, sys.argv[1:])
marks = {}


def calibrated(file):
    return any(element.keyword == "PixelSpacing" for element in pydicom.dcmread(file).iterall())


for file in results.glob("SEG-*.dcm"):
    # segread insists on a pixel spacing, which the SEG of an uncalibrated image does not invent.
    seg = highdicom.seg.segread(file) if calibrated(file) else highdicom.imread(file)
    for index, frame in enumerate(seg.PerFrameFunctionalGroupsSequence):
        segment = seg.SegmentSequence[frame.SegmentIdentificationSequence[0].ReferencedSegmentNumber - 1]
        source = frame.DerivationImageSequence[0].SourceImageSequence[0]
        number = int(source.get("ReferencedFrameNumber", 1))
        image = source.ReferencedSOPInstanceUID
        mark = marks.setdefault(image, {"tracked": segment.TrackingUID, "frames": []})
        mark["frames"].append(number)
        Image.fromarray(seg.get_stored_frame(index + 1).astype("uint8")).save(out / f"{image}-{number}.png")

report = highdicom.sr.srread(next(results.glob("SR-*.dcm"))).content
for group in report.get_planar_roi_measurement_groups():
    if group.tracking_identifier.endswith("axes"):
        continue
    mark = marks[group.roi.ContentSequence[0].referenced_sop_instance_uid]
    assert group.tracking_uid == mark["tracked"]
    mark |= {each.name.meaning: each.value for each in group.get_measurements()}
    mark["terms"] = {each.name.meaning: each.value.meaning for each in group.get_qualitative_evaluations()}
    if side := group.finding_sites[0].laterality:
        mark["side"] = side.meaning

(out / "marks.json").write_text(json.dumps(marks, sort_keys=True))

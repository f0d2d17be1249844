"""DICOM results by highdicom: a SEG for each marked image, and a measurement report for the study."""

from typing import Any

import highdicom as hd
import numpy as np
from pydicom import Dataset
from pydicom.sr.codedict import codes

from pipeline import Candidate

ALGORITHM = hd.AlgorithmIdentificationSequence("peer", codes.DCM.ArtificialIntelligence, "1")
PROBABILITY = hd.sr.CodedConcept("111047", "DCM", "Probability of cancer")


def segmentation(image: Dataset, marks: list[Candidate]) -> Dataset:
    segments = [
        hd.seg.SegmentDescription(
            number, f"Mark {number}", codes.SCT.MorphologicallyAbnormalStructure, codes.SCT.Mass, "AUTOMATIC", ALGORITHM
        )
        for number in range(1, len(marks) + 1)
    ]
    return hd.seg.Segmentation(
        [image],
        np.stack([mark.mask for mark in marks], -1)[None],
        "BINARY",
        segments,
        **_new_object(),
        manufacturer_model_name="peer",
        software_versions="1",
        device_serial_number="1",
    )


def groups(image: Dataset, seg: Dataset, marks: list[Candidate]) -> list[Any]:
    source = hd.sr.SourceImageForSegmentation(image.SOPClassUID, image.SOPInstanceUID)
    return [
        hd.sr.PlanarROIMeasurementsAndQualitativeEvaluations(
            hd.sr.TrackingIdentifier(hd.UID(), f"Mark {number}"),
            referenced_segment=hd.sr.ReferencedSegmentationFrame(
                seg.SOPClassUID, seg.SOPInstanceUID, number, number, source
            ),
            finding_type=codes.SCT.Mass,
            measurements=[hd.sr.Measurement(PROBABILITY, round(100 * mark.probability), codes.UCUM.Percent)],
        )
        for number, mark in enumerate(marks, 1)
    ]


def report(evidence: list[Dataset], measured: list[Any]) -> Dataset:
    device = hd.sr.ObserverContext(codes.DCM.Device, hd.sr.DeviceObserverIdentifyingAttributes(hd.UID()))
    nothing = hd.sr.MeasurementsAndQualitativeEvaluations(hd.sr.TrackingIdentifier(hd.UID(), "No mark"))
    content = hd.sr.MeasurementReport(
        hd.sr.ObservationContext(observer_device_context=device), codes.SCT.ImagingProcedure, measured or [nothing]
    )
    return hd.sr.ComprehensiveSR(evidence, content[0], **_new_object())


def _new_object() -> dict[str, Any]:
    return {
        "series_instance_uid": hd.UID(),
        "series_number": 9000,
        "sop_instance_uid": hd.UID(),
        "instance_number": 1,
        "manufacturer": "peer",
    }

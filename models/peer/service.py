"""`python -m service PACK SPOOL PORT PACS_PORT QUIET_SECONDS`: the usual Python stack, for `sonotriage bench`.

It has a process for each core, so that no interpreter lock holds it back, and it syncs what it receives. It does less
than the product: no database, no search for the tissue area or calipers, no axes, descriptors or summary picture.
"""

import os
import socket
import sys
import threading
from collections import defaultdict
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import active_children, get_context
from pathlib import Path
from typing import Any
from uuid import uuid4

import torch
from PIL import Image
from pydicom import Dataset, dcmread
from pydicom.uid import ComprehensiveSRStorage, ExplicitVRLittleEndian, SegmentationStorage, UltrasoundImageStorage
from pynetdicom import AE, _config, evt

import results
import text
from pipeline import Pipeline

Analysis = tuple[Dataset, list[Dataset], list[Any]]
"""An image's header, its SEG if it has marks, and their groups for the report."""

LOOPBACK = "127.0.0.1"


def analyse(file: Path) -> Analysis:
    image = dcmread(file)
    picture = Image.fromarray(image.pixel_array).convert("L")
    marks = pipeline.marks(picture)
    image.ImageComments = " ".join(text.read(picture))
    segs = [results.segmentation(image, marks)] if marks else []
    del image.PixelData
    return image, segs, results.groups(image, segs[0], marks) if marks else []


def without_delay(event: Any) -> None:
    event.assoc.dul.socket.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


class Service:
    def __init__(self, spool: Path, pacs_port: int, quiet: float) -> None:
        self.spool, self.pacs_port, self.quiet = spool, pacs_port, quiet
        self.workers = ProcessPoolExecutor(len(os.sched_getaffinity(0)), get_context("fork"))
        # The workers are forked now, while there is one thread.
        self.workers.submit(int).result()
        self.studies: dict[str, list[Future[Analysis]]] = defaultdict(list)
        self.timers: dict[str, threading.Timer] = {}

    def store(self, event: Any) -> int:
        file = self.spool / f"{uuid4()}.dcm"
        with file.open("wb") as out:
            out.write(event.encoded_dataset())
            out.flush()
            os.fsync(out.fileno())
        folder = os.open(self.spool, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)
        study = dcmread(file, specific_tags=["StudyInstanceUID"], stop_before_pixels=True).StudyInstanceUID
        self.studies[study].append(self.workers.submit(analyse, file))
        if study in self.timers:
            self.timers[study].cancel()
        self.timers[study] = threading.Timer(self.quiet, self.close, [study])
        self.timers[study].start()
        return 0

    def close(self, study: str) -> None:
        analyses = [each.result() for each in self.studies[study]]
        segs = [seg for _, own, _ in analyses for seg in own]
        measured = [group for _, _, groups in analyses for group in groups]
        report = results.report([*(header for header, _, _ in analyses), *segs], measured)
        sender = AE("PEER")
        for sop_class in (SegmentationStorage, ComprehensiveSRStorage):
            sender.add_requested_context(sop_class, ExplicitVRLittleEndian)
        association = sender.associate(LOOPBACK, self.pacs_port, evt_handlers=[(evt.EVT_CONN_OPEN, without_delay)])
        # Under load, pynetdicom's own thread can take a response from the sender that waits for it.
        association._serve_request = lambda msg, context_id: association.dimse.msg_queue.put((context_id, msg))  # type: ignore[method-assign]
        for result in (*segs, report):
            association.send_c_store(result)
        association.release()


def give_up(failure: threading.ExceptHookArgs) -> None:
    """The benchmark would otherwise wait for a report that never comes."""
    print(repr(failure.exc_value), flush=True)
    for worker in active_children():
        worker.kill()
    os._exit(1)


if __name__ == "__main__":
    threading.excepthook = give_up
    torch.set_num_threads(1)
    _config.LOG_HANDLER_LEVEL = "none"
    pipeline = Pipeline(Path(sys.argv[1]))
    service = Service(Path(sys.argv[2]), int(sys.argv[4]), float(sys.argv[5]))
    receiver = AE("PEER")
    receiver.maximum_pdu_size = 0
    receiver.add_supported_context(UltrasoundImageStorage, ExplicitVRLittleEndian)
    handlers: list[Any] = [(evt.EVT_C_STORE, service.store), (evt.EVT_CONN_OPEN, without_delay)]
    receiver.start_server((LOOPBACK, int(sys.argv[3])), block=False, evt_handlers=handlers)
    print("Ready as PEER", flush=True)
    threading.Event().wait()

"""A PACS on a loopback port that never answers for one study, and has every other object already: PORT STUDY_UID."""

import sys
import threading

from pynetdicom import AE, AllStoragePresentationContexts, evt

port, hanging = sys.argv[1:]
DUPLICATE = 0x0111


def store(event):
    if event.dataset.StudyInstanceUID == hanging:
        print("hanging", flush=True)
        threading.Event().wait()
    return DUPLICATE


pacs = AE()
pacs.supported_contexts = AllStoragePresentationContexts
pacs.start_server(("127.0.0.1", int(port)), block=False, evt_handlers=[(evt.EVT_C_STORE, store)])
print("listening", flush=True)
threading.Event().wait()

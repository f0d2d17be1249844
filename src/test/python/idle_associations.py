"""Opens associations with a loopback port, and leaves them idle: PORT COUNT."""

import sys
import threading

from pynetdicom import AE
from pynetdicom.sop_class import Verification

port, count = map(int, sys.argv[1:])
scanner = AE()
scanner.network_timeout = None
scanner.add_requested_context(Verification)
for _ in range(count):
    assert scanner.associate("127.0.0.1", port, ae_title="SONOTRIAGE").is_established
print("idle", flush=True)
threading.Event().wait()

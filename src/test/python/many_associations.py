"""`many_associations.py PORT FOLDER` opens an association for each file, and only then sends on all of them at once."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from pydicom import dcmread
from pynetdicom import AE

images = [dcmread(file) for file in Path(sys.argv[2]).iterdir()]
scanner = AE("SCANNER")
scanner.dimse_timeout = scanner.network_timeout = 120
scanner.add_requested_context(images[0].SOPClassUID, images[0].file_meta.TransferSyntaxUID)
associations = [scanner.associate("127.0.0.1", int(sys.argv[1]), ae_title="SONOTRIAGE") for _ in images]
established = sum(association.is_established for association in associations)
with ThreadPoolExecutor(len(images)) as pool:
    answers = list(pool.map(lambda association, image: association.send_c_store(image), associations, images))
for association in associations:
    association.release()
print(f"{established} open at once, {sum(answer.get('Status') == 0 for answer in answers)} stored")

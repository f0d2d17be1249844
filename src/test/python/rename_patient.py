"""Copies an image into a study for each DICOM character set, with a name that needs it: IMAGE FOLDER."""

import sys
from pathlib import Path

import pydicom
from pydicom.uid import generate_uid

NAMES = {
    "ISO_IR 100": "Müller^Zoë",
    "ISO_IR 101": "Żółć^Łucja",
    "ISO_IR 109": "Ħili^Ġuża",
    "ISO_IR 110": "Bērziņa^Ļuba",
    "ISO_IR 144": "Образец^Анна",
    "ISO_IR 127": "مثال^ليلى",
    "ISO_IR 126": "Δείγμα^Ελένη",
    "ISO_IR 138": "דוגמה^שרה",
    "ISO_IR 148": "Örnek^Şağı",
    "ISO_IR 166": "ตัวอย่าง^มาลี",
    "ISO_IR 13": "ﾐﾎﾝ^ﾊﾅｺ",
    "ISO_IR 192": "Sample^Mei=样本^美",
    "GB18030": "Sample^Mei=样本^美",
    "GBK": "Sample^Mei=样本^美",
    "\\ISO 2022 IR 87": "Mihon^Hanako=見本^花子=みほん^はなこ",
    "ISO 2022 IR 13\\ISO 2022 IR 87": "ﾐﾎﾝ^ﾊﾅｺ=見本^花子",
    "\\ISO 2022 IR 87\\ISO 2022 IR 159": "Mihon^Hanako=鷗^花子",
    "\\ISO 2022 IR 149": "Yesi^Mina=例^美=예시^미나",
    "ISO 2022 IR 100\\ISO 2022 IR 144": "Müller^Анна",
}

# pydicom cannot encode these two. The second has no escape sequence, which PixelMed could not read.
BY_HAND = {
    "ISO_IR 203": ("Cœur^Šárka", "Cœur^Šárka".encode("iso8859_15")),
    "ISO 2022 IR 58": ("Sample^Mei=样本^美", "Sample^Mei=样本^美".encode("gb2312")),
}

for number, terms in enumerate(NAMES | BY_HAND):
    name, value = BY_HAND.get(terms) or (NAMES[terms], NAMES[terms])
    image = pydicom.dcmread(sys.argv[1])
    image.SpecificCharacterSet = terms.split("\\")
    image.PatientName = value
    image.PatientID = f"SIMULATED-{number}"
    image.StudyInstanceUID, image.SeriesInstanceUID, image.SOPInstanceUID = (generate_uid() for _ in range(3))
    folder = Path(sys.argv[2], f"character set {number}")
    folder.mkdir()
    image.save_as(folder / "1", enforce_file_format=True)
    (folder / "name.ini").write_text(name, encoding="utf-8")

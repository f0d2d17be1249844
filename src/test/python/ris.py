"""A RIS on a loopback port: python-hl7 receives and parses each message, and prints its fields as a line of JSON.

Arguments: the port, a file that holds the acknowledgement code, and for mutual TLS a certificate, key and issuer.
"""

import asyncio
import json
import ssl
import sys
from pathlib import Path

import hl7.mllp

port, answer, *pem = sys.argv[1:]


def value(message, path):
    try:
        return message[path]
    except IndexError:
        return ""


def fields(message):
    found = {
        "text": str(message),
        "id": value(message, "MSH.F10"),
        "patientId": value(message, "PID.F3.R1.C1"),
        "familyName": value(message, "PID.F5.R1.C1"),
        "accession": value(message, "OBR.F18"),
        "urgency": value(message, "OBR.F27.R1.C6"),
    }
    for number in range(1, len(message.segments("OBX")) + 1):
        found[message[f"OBX{number}.F3.R1.C1"]] = message[f"OBX{number}.F5"]
    return found


async def receive(reader, writer):
    try:
        while True:
            message = await reader.readmessage()
            code = Path(answer).read_text()
            print(json.dumps(fields(message) | {"answer": code}), flush=True)
            acknowledgement = message.create_ack(code)
            if code != "AA":
                acknowledgement.assign_field(f"No such patient {message.segment('PID')(3)(1)}", "MSA", 1, 3)
            writer.writemessage(acknowledgement)
            await writer.drain()
    except asyncio.IncompleteReadError, ConnectionError:
        pass
    finally:
        writer.close()


async def main():
    tls = None
    if pem:
        tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH, cafile=pem[2])
        tls.load_cert_chain(pem[0], pem[1])
        tls.verify_mode = ssl.CERT_REQUIRED
    async with await hl7.mllp.start_hl7_server(receive, "127.0.0.1", int(port), encoding="utf-8", ssl=tls) as server:
        print("listening", flush=True)
        await server.serve_forever()


asyncio.run(main())

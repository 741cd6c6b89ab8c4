"""Passes connections on to a server, with the fault that a file names at that moment.

Usage: relay.py PORT SERVER_PORT FOLDER

FOLDER/fault is empty, or one of:
  cut BYTES     each connection is cut after so many bytes in either direction
  stall BYTES   nothing but a DELETE passes once FOLDER/bytes has reached this
  busy          every other request is answered with status 503
  mute TEXT     the first request that holds the text is passed on, and its answer is lost
  hold TEXT     a request that holds the text is passed on only once the fault is gone
  down          each connection is closed at once
FOLDER/bytes grows by a byte for each 64 kB that pass, and FOLDER/faults by one for each fault.
"""

import contextlib
import itertools
import select
import socket
import sys
import threading
import time
from pathlib import Path

FOLDER = Path(sys.argv[3])
UNIT = 65536
BUSY = (
    b"HTTP/1.1 503 Slow Down\r\nConnection: close\r\nContent-Length: 36\r\n\r\n"
    b"<Error><Code>SlowDown</Code></Error>"
)
requests = itertools.count()
muted: set[str] = set()


def fault() -> tuple[str, str]:
    kind, _, value = (FOLDER / "fault").read_text().partition(" ")
    return kind, value


def count(name: str, amount: int = 1) -> None:
    with (FOLDER / name).open("ab") as file:
        file.write(b"." * amount)


def is_stalled() -> bool:
    kind, value = fault()
    return kind == "stall" and (FOLDER / "bytes").stat().st_size * UNIT >= int(value)


def relay(client: socket.socket) -> None:
    with (
        contextlib.suppress(OSError),
        client,
        socket.create_connection(("127.0.0.1", int(sys.argv[2]))) as server,
    ):
        passed = 0
        is_clean_up = is_muted = False
        while True:
            source = select.select([client, server], [], [])[0][0]
            data = source.recv(4 * UNIT)
            if not data:
                return
            kind, value = fault()
            is_request = source is client and data.startswith((b"GET ", b"PUT ", b"POST "))
            is_clean_up = is_clean_up or data.startswith(b"DELETE ")
            if kind == "down" or (kind == "cut" and passed > int(value)):
                count("faults")
                return
            if kind == "busy" and is_request and next(requests) % 2 == 0:
                count("faults")
                client.sendall(BUSY)
                return
            while is_stalled() and not is_clean_up:
                time.sleep(0.05)
            if kind == "hold" and source is client and value.encode() in data:
                count("faults")
                while fault() == (kind, value):
                    time.sleep(0.05)
            if is_muted and source is server:
                count("faults")
                return
            if kind == "mute" and source is client and value.encode() in data and value not in muted:
                muted.add(value)
                is_muted = True
            (server if source is client else client).sendall(data)
            count("bytes", (passed + len(data)) // UNIT - passed // UNIT)
            passed += len(data)


def main() -> None:
    listener = socket.create_server(("127.0.0.1", int(sys.argv[1])))
    print("ready", flush=True)
    while True:
        threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()


if __name__ == "__main__":
    main()

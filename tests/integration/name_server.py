"""A name server on 127.0.0.1, by which every name has that address. The file "questions" lists them."""

import socket
import struct
from pathlib import Path

server = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
server.bind(("127.0.0.1", 53))
Path("questions").touch()
while True:
    query, asker = server.recvfrom(512)
    question = query[12 : query.index(0, 12) + 5]
    with open("questions", "ab") as questions:
        questions.write(question)
    wants_ipv4 = question.endswith(b"\0\1\0\1")
    head = query[:2] + struct.pack(">5H", 0x8180, 1, wants_ipv4, 0, 0)
    record = struct.pack(">3HIH", 0xC00C, 1, 1, 60, 4) + socket.inet_aton("127.0.0.1")
    server.sendto(head + question + record * wants_ipv4, asker)

"""Servers that behave well and badly, for tst_protocols.cpp.

Usage: protocol_server.py FOLDER, which holds "cert" and "key". FOLDER/heard gets all that clients say.

8080, 8081  HTTP, with the paths in Web.do_GET. Also a proxy, which finds every host on this machine.
8443        the same over TLS
2525        SMTP with no encryption, which knows no "nobody"
"""

import gzip
import select
import socket
import ssl
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

FOLDER = Path(sys.argv[1])


def note(text: str) -> None:
    with (FOLDER / "heard").open("a") as heard:
        heard.write(text)


class Web(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        sent = self.rfile.read(int(self.headers["Content-Length"] or 0))
        note(f"{self.requestline}\n{self.headers}")
        way, _, query = self.path.partition("?")
        if way == "/to":
            self.answer(302, b"moved", {"Location": query})
        elif way == "/loop":
            self.answer(302, b"", {"Location": "loop"})
        elif way == "/zeros":
            self.answer(200, gzip.compress(bytes(int(query))), {"Content-Encoding": "gzip"})
        elif way == "/port":
            self.answer(200, b"%d" % self.client_address[1], {})
        elif way == "/stall":
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf")
            time.sleep(600)
        elif way == "/drop":
            self.close_connection = True
        elif way == "/other":
            self.wfile.write(b"SSH-2.0-other\r\n")
        else:
            self.answer(200, sent or str(self.headers).lower().encode(), {})
            self.close_connection = way == "/last"

    def do_POST(self) -> None:
        self.do_GET()

    def do_PUT(self) -> None:
        self.do_GET()

    def do_CONNECT(self) -> None:
        note(f"{self.requestline}\n")
        if self.headers["Proxy-Authorization"] != "Basic bWU6cHctNzcx":  # me:pw-771
            self.answer(407, b"", {})
            return
        self.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
        self.close_connection = True
        with socket.create_connection(("127.0.0.1", int(self.path.split(":")[1]))) as server:
            while True:
                source = select.select([self.connection, server], [], [])[0][0]
                if not (data := source.recv(65536)):
                    return
                (self.connection if source is server else server).sendall(data)

    def answer(self, status: int, body: bytes, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)


class Mail(StreamRequestHandler):
    def handle(self) -> None:
        self.wfile.write(b"220 ready\r\n")
        is_in_message = False
        for line in self.rfile:
            note(line.decode(errors="replace"))
            if is_in_message and line != b".\r\n":
                continue
            is_in_message = line == b"DATA\r\n"
            if line.startswith(b"EHLO"):
                self.wfile.write(b"250-hello\r\n250 AUTH PLAIN LOGIN\r\n")
            elif b"nobody" in line:
                self.wfile.write(b"550 no such mailbox\r\n")
            else:
                self.wfile.write(b"354 go on\r\n" if is_in_message else b"250 done\r\n")


def main() -> None:
    web = [ThreadingHTTPServer(("127.0.0.1", port), Web) for port in (8080, 8081, 8443)]
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(FOLDER / "cert", FOLDER / "key")
    web[2].socket = context.wrap_socket(web[2].socket, server_side=True)
    mail = ThreadingTCPServer(("127.0.0.1", 2525), Mail)
    for server in web:
        threading.Thread(target=server.serve_forever).start()
    print("ready", flush=True)
    mail.serve_forever()


if __name__ == "__main__":
    main()

"""Appends the body of each POST to https://127.0.0.1:8443/hook to the file "calls"."""

import ssl
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path == "/hook":
            with open("calls", "ab") as calls:
                calls.write(body + b"\n")
        self.send_response(204 if self.path == "/hook" else 404)
        self.end_headers()


context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain("cert", "key")
server = HTTPServer(("127.0.0.1", 8443), Handler)
server.socket = context.wrap_socket(server.socket, server_side=True)
Path("calls").touch()
server.serve_forever()

"""Refuses each request to 127.0.0.1:8099 with an error that quotes its key."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        key = self.headers.get("Authorization", "")
        body = json.dumps({"error": {"message": f"Not known: {key}"}}).encode()
        self.send_response(400)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_HEAD = do_POST = do_GET


server = HTTPServer(("127.0.0.1", 8099), Handler)
print("listening", flush=True)
server.serve_forever()

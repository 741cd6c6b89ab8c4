"""Serves a folder over HTTPS, in the ways that datasets are served.

Usage: web_server.py PORT FOLDER CERTIFICATE KEY

/ranges/NAME    with a version and ranges
/cut/NAME       the same, but each answer ends after a megabyte
/stream/NAME    in chunks, with no size, version or ranges
/moved/NAME     redirects to /ranges/NAME
/insecure/NAME  redirects to plain HTTP
/signed/NAME    as /ranges/, if the query is "token=se%2Fcret"
"""

import ssl
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        path, _, query = self.path.partition("?")
        _, way, name = path.split("/", 2)
        file = Path(sys.argv[2], unquote(name))
        if way == "moved":
            self.answer(302, {"Location": f"../ranges/{name}"})
        elif way == "insecure":
            self.answer(302, {"Location": f"http://127.0.0.1:{sys.argv[1]}/ranges/{name}"})
        elif way == "signed" and query != "token=se%2Fcret":
            self.answer(403, {})
        elif not file.is_file():
            self.answer(404, {})
        elif way == "stream":
            self.stream(file.read_bytes())
        else:
            self.send_range(file, way == "cut")

    def answer(self, status: int, headers: dict[str, str], size: int = 0) -> None:
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(size)}.items():
            self.send_header(name, value)
        self.end_headers()

    def stream(self, data: bytes) -> None:
        self.send_response(200)
        self.send_header("Transfer-Encoding", "chunked")
        self.end_headers()
        for start in range(0, len(data), 70_000):
            chunk = data[start : start + 70_000]
            self.wfile.write(b"%x\r\n%s\r\n" % (len(chunk), chunk))
        self.wfile.write(b"0\r\n\r\n")

    def send_range(self, file: Path, cut: bool) -> None:
        data = file.read_bytes()
        headers = {"ETag": f'"{file.stat().st_mtime_ns}"'}
        if wanted := self.headers["Range"]:
            first, last = map(int, wanted.removeprefix("bytes=").split("-"))
            headers["Content-Range"] = f"bytes {first}-{last}/{len(data)}"
            data = data[first : last + 1]
        self.answer(206 if wanted else 200, headers, len(data))
        self.close_connection = cut and len(data) > 1_000_000
        self.wfile.write(data[:1_000_000] if cut else data)


def main() -> None:
    server = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(sys.argv[3], sys.argv[4])
    server.socket = context.wrap_socket(server.socket, server_side=True)
    print("ready", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()

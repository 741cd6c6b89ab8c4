"""Takes one request on port 8099, and answers with botocore's signature of it and then its own."""

import re
from http.server import BaseHTTPRequestHandler, HTTPServer

from botocore import auth, awsrequest, credentials


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        names, signature = re.findall(r"SignedHeaders=(.*), Signature=(.*)", self.headers["Authorization"])[0]
        headers = {name: self.headers[name] for name in names.split(";")}
        request = awsrequest.AWSRequest("POST", "http://127.0.0.1:8099", headers, body)
        request.context["timestamp"] = self.headers["X-Amz-Date"]
        signer = auth.SigV4Auth(credentials.Credentials("ID", "se/cr+et", "token"), "ec2", "eu-west-1")
        signer._modify_request_before_signing(request)
        theirs = signer.signature(signer.string_to_sign(request, signer.canonical_request(request)), request)
        self.wfile.write(f"HTTP/1.0 200 OK\r\n\r\n{theirs} {signature}".encode())


server = HTTPServer(("127.0.0.1", 8099), Handler)
print("ready", flush=True)
server.handle_request()

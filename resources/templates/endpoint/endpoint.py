"""Puts a model for images behind HTTP, with the requests and the answers of `sortie serve`.

GET /health answers 200. POST /predict takes an image as the body or as a field of a form, and `conf` and
`iou` in the query. It answers with [{"class", "name", "score", "box", "area", "mask"}], best first.
The variable MAX_OBJECTS changes how many it lists. A list that was cut carries the header X-Sortie-Warning.
"""

import contextlib
import io
import json
import os
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

import numpy as np
from PIL import Image, ImageOps
from PIL.Image import open as open_image  # Ultralytics replaces it with one that installs packages.

FORMATS = ["JPEG", "PNG", "BMP", "WEBP", "TIFF", "JPEG2000", "PPM"]
LARGEST_BODY = 32 << 20
MOST_PIXELS = 50_000_000
PLACES = 16  # For requests that are running or waiting. More get 503.


@dataclass
class Found:
    number: int
    name: str
    score: float
    box: list[float] | None = None  # Left, top, right and bottom, in the image's pixels.
    mask: Any = None  # A boolean tensor of the image's size.


Predict = Callable[[Image.Image, float, float], list[Found]]


class Refusal(Exception):
    def __init__(self, status: HTTPStatus, remedy: str) -> None:
        super().__init__(remedy)
        self.status = status


def object_limit(usual: int) -> int:
    """The most objects in an answer. Let the model give one more, so that a cut can be seen."""
    given = os.environ.get("MAX_OBJECTS", str(usual))
    if not given.isdecimal() or int(given) < 1:
        sys.exit(f"MAX_OBJECTS is {given!r}. Set it to a whole number from 1 up.")
    return int(given)


def run_lengths(mask: Any) -> str:
    """COCO's: down the columns, five bits to a letter, each run as its difference from the one two back."""
    changes = np.flatnonzero(np.diff(mask.ravel(order="F"), prepend=False))
    runs = np.diff([0, *changes, mask.size]).tolist()
    letters = []
    for place, run in enumerate(runs):
        value = run - runs[place - 2] if place > 2 else run
        while not -16 <= value < 16:
            letters.append(chr(48 + 32 + (value & 31)))
            value >>= 5
        letters.append(chr(48 + (value & 31)))
    return "".join(letters)


def describe(found: Found) -> dict[str, object]:
    entry: dict[str, object] = {"class": found.number, "name": found.name, "score": round(found.score, 5)}
    if found.box is not None:
        entry["box"] = [round(side, 2) for side in found.box]
    if found.mask is not None:
        mask = found.mask.cpu().numpy()
        entry["area"] = int(mask.sum())
        entry["mask"] = {"size": mask.shape, "counts": run_lengths(mask)}
    return entry


def decode(upload: bytes) -> Image.Image:
    """Upright, in 8-bit RGB."""
    try:
        image: Image.Image = open_image(io.BytesIO(upload), formats=FORMATS)
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image = ImageOps.exif_transpose(image)
        if image.mode.startswith("I"):  # convert() would turn all above 255 white.
            image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
        return image.convert("RGB")
    except Image.DecompressionBombError:
        remedy = f"The image is past the limit of {MOST_PIXELS // 10**6} megapixels. Shrink it."
        raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, remedy) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        remedy = "This is not an image, or it is damaged. Send JPEG, PNG, BMP, WebP or TIFF."
        raise Refusal(HTTPStatus.BAD_REQUEST, remedy) from None


def upload_in(form: bytes, boundary: str) -> bytes:
    """The first file, else the longest field."""
    parts = [part.partition(b"\r\n\r\n") for part in (b"\r\n" + form).split(f"\r\n--{boundary}".encode())[1:]]
    files = [content for head, _, content in parts if content and b"filename=" in head]
    return files[0] if files else max((content for _, _, content in parts), key=len, default=b"")


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, predict: Predict, iou: float, limit: int) -> None:
        super().__init__((os.environ.get("HOST", "127.0.0.1"), int(os.environ.get("PORT", "8000"))), Handler)
        self.predict = predict
        self.iou = iou
        self.limit = limit
        self.places = threading.Semaphore(PLACES)
        self.model_thread = ThreadPoolExecutor(1)  # PyTorch would start a pool for each thread that calls it.

    def answer(self, upload: bytes, confidence: float, iou: float) -> list[dict[str, object]]:
        def work() -> list[dict[str, object]]:
            return [describe(found) for found in self.predict(decode(upload), confidence, iou)]

        return self.model_thread.submit(work).result()


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    timeout = 30

    def do_GET(self) -> None:
        if urlsplit(self.path).path == "/health":
            self.reply(HTTPStatus.OK, {"status": "ok"})
        else:
            self.refuse(self.wrong_way())

    def do_POST(self) -> None:
        try:
            self.reply_with_objects(self.predict())
        except Refusal as refusal:
            self.refuse(refusal)
        except (ConnectionError, TimeoutError):
            self.close_connection = True
        except Exception:
            traceback.print_exc()
            self.refuse(Refusal(HTTPStatus.INTERNAL_SERVER_ERROR, "The model failed. Its log says why."))

    def wrong_way(self) -> Refusal:
        is_known = urlsplit(self.path).path in ("/predict", "/health")
        status = HTTPStatus.METHOD_NOT_ALLOWED if is_known else HTTPStatus.NOT_FOUND
        return Refusal(status, "POST an image to /predict, or GET /health.")

    def predict(self) -> list[dict[str, object]]:
        if urlsplit(self.path).path != "/predict":
            raise self.wrong_way()
        thresholds = self.threshold("conf", 0.25), self.threshold("iou", self.server.iou)
        if not self.server.places.acquire(timeout=0.1):
            remedy = "The model has more images than it can take. Try again shortly."
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, remedy)
        try:
            return self.server.answer(self.upload(), *thresholds)
        finally:
            self.server.places.release()

    def threshold(self, name: str, usual: float) -> float:
        with contextlib.suppress(ValueError):
            given = parse_qs(urlsplit(self.path).query).get(name)
            if 0 <= (value := float(given[0]) if given else usual) <= 1:
                return value
        raise Refusal(HTTPStatus.BAD_REQUEST, f"Set {name} to a number from 0 to 1.")

    def upload(self) -> bytes:
        length = self.headers.get("Content-Length", "0")
        if "Transfer-Encoding" in self.headers or not length.isdecimal():
            raise Refusal(HTTPStatus.LENGTH_REQUIRED, "Send a Content-Length.")
        if float(length) > LARGEST_BODY:
            remedy = f"The request is past the limit of {LARGEST_BODY >> 20} MB. Shrink the image."
            raise Refusal(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, remedy)
        body = self.rfile.read(int(length))
        boundary = self.headers.get_boundary()
        return upload_in(body, boundary) if boundary else body

    def refuse(self, refusal: Refusal) -> None:
        """The rest is read, or closing would reset the connection before the client has seen the answer."""
        with contextlib.suppress(OSError):
            self.reply(refusal.status, {"error": str(refusal)})
            self.connection.settimeout(2)
            for _ in range(1024):
                if not self.rfile.read(1 << 18):
                    break

    def reply_with_objects(self, objects: list[dict[str, object]]) -> None:
        limit = self.server.limit
        warning = ""
        if len(objects) > limit:
            warning = f"Only the best {limit} objects are listed. Serve the model with a higher MAX_OBJECTS."
            self.log_message("%s", warning)
        self.reply(HTTPStatus.OK, objects[:limit], warning)

    def reply(self, status: HTTPStatus, answer: object, warning: str = "") -> None:
        body = json.dumps(answer).encode() + b"\n"
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        if warning:
            self.send_header("X-Sortie-Warning", warning)
        if status != HTTPStatus.OK:
            self.send_header("Connection", "close")
        if status == HTTPStatus.SERVICE_UNAVAILABLE:
            self.send_header("Retry-After", "1")
        self.end_headers()
        self.wfile.write(body)

    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        if getattr(self, "path", "") != "/health":
            super().log_request(code, size)


def serve(predict: Predict, iou: float, limit: int) -> None:
    """`predict` takes an RGB image, the lowest score and the IoU, for which `iou` is the default."""
    with Server(predict, iou, limit) as server:
        # A model that cannot run should never look healthy.
        server.model_thread.submit(predict, Image.new("RGB", (64, 64)), 0.25, iou).result()
        print(f"Listening on port {server.server_port}", flush=True)
        server.serve_forever()

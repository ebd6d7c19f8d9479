"""A server for the web tests' pages. It runs in a test's own process, or as a command."""

import base64
import hashlib
import os
import random
import secrets
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        length = int(self.headers.get("Content-Length", 0))
        self.body = self.rfile.read(length).decode(errors="replace")
        self.server.heard.append(f"{self.command} {self.path}")
        path = self.path.partition("?")[0]
        pages = self.server.pages
        page = pages.get(path) or pages.get(path.rpartition("/")[0] + "/*")
        if page is None:
            self.answer("Not found", 404)
        elif callable(page):
            page(self)
        else:
            self.answer(page)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def answer(self, text, status=200, **headers):
        """{token} is new each time, and the parts of {shuffled:a|b} come in any order."""
        while "{token}" in text:
            text = text.replace("{token}", "t0" + secrets.token_hex(5), 1)
        before, _, rest = text.partition("{shuffled:")
        parts, _, after = rest.partition("}")
        parts = parts.split("|")
        content = (before + "".join(random.sample(parts, len(parts))) + after).encode()
        self.send_response(status)
        for name, value in {"Content_Type": "text/html; charset=utf-8", **headers}.items():
            self.send_header(name.replace("_", "-"), value)
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`pages` has a text or a function for each path. `heard` gains each request."""

    def __init__(self, pages, port=0):
        super().__init__(("127.0.0.1", port), Handler)
        self.pages = pages
        self.heard = []
        self.ending = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, *_):
        """A browser drops its connections as it likes."""


def slowly(text, seconds):
    return lambda request: (time.sleep(seconds), request.answer(text))


def never(request):
    request.server.ending.wait()


def event_stream(text):
    def stream(request):
        request.send_response(200)
        request.send_header("Content-Type", "text/event-stream")
        request.end_headers()
        request.wfile.write(f"data: {text}\n\n".encode())
        never(request)

    return stream


def web_socket(request):
    """Answers the first message with "got it"."""
    key = request.headers["Sec-WebSocket-Key"] + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
    accept = base64.b64encode(hashlib.sha1(key.encode()).digest())
    request.wfile.write(
        b"HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
        b"Sec-WebSocket-Accept: " + accept + b"\r\n\r\n"
    )
    if request.rfile.read(1) == b"\x81":
        request.server.heard.append("SEND " + request.path)
        request.wfile.write(b"\x81\x06got it")
        never(request)


def guest_book(step):
    """It keeps its count in a file, and its page shows that."""
    book = Path("book.txt")

    def count():
        return int(book.read_text()) if book.exists() else 0

    def sign(request):
        book.write_text(str(count() + step))
        request.answer("", 303, Location="/")

    form = '<p id="count">{}</p><form method="post" action="/sign"><button>Sign</button></form>'
    return {"/": lambda request: request.answer(form.format(count())), "/sign": sign}


if __name__ == "__main__":
    Server.allow_reuse_address = False
    Server(guest_book(int(sys.argv[1])), int(os.environ["PORT"])).serve_forever()

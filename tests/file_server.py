"""A server of files on loopback, which can misbehave as a real one does."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

DATA = bytes(range(256)) * 4


class Files(BaseHTTPRequestHandler):
    """Has the server's `mishaps` in turn, and then behaves."""

    def do_GET(self):
        start = int(self.headers.get("Range", "bytes=0-").removeprefix("bytes=").rstrip("-"))
        self.server.asked.append(self.path)
        self.server.starts.append(start)
        mishap = self.server.mishaps.pop(0) if self.server.mishaps else None
        body = self.server.files.get(self.path)
        if mishap == "ignore the range":
            start = 0
        if body is None:
            self.send_error(404)
        elif isinstance(mishap, int):
            self.send_error(mishap)
        elif start >= len(body):
            self.send_error(416)
        else:
            self.send_response(206 if start else 200)
            self.send_header("Content-Length", str(len(body) - start))
            if start:
                self.send_header("Content-Range", f"bytes {start}-{len(body) - 1}/{len(body)}")
            self.end_headers()
            self.wfile.write(body[start : start + 300] if mishap == "cut" else body[start:])

    def log_message(self, *args):
        pass


@contextmanager
def serving(tls=None):
    with HTTPServer(("127.0.0.1", 0), Files) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        server.files = {"/whole": DATA, "/altered": DATA[::-1]}
        server.asked, server.starts, server.mishaps = [], [], []
        server.url = f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()

"""A static host that compresses text and serves one 404 page, as GitHub Pages does."""

import gzip
import threading
from contextlib import contextmanager
from functools import cache
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

COMPRESSED_SUFFIXES = {".html", ".css", ".js", ".json", ".svg"}


@cache
def read_compressed(path):
    return gzip.compress(path.read_bytes(), 6)


@contextmanager
def serve_directories(mounts):
    """Serve each directory in `mounts` under /<key>/, and yield the origin."""

    class Handler(SimpleHTTPRequestHandler):
        def do_GET(self):
            _, mount, relative_path = (unquote(urlsplit(self.path).path) + "/").split("/", 2)
            path = mounts[mount] / relative_path.strip("/") if mount in mounts else None
            if path and path.is_dir():
                path /= "index.html"
            is_found = path is not None and path.is_file()
            path = path if is_found else mounts["book"] / "404.html"
            accepts_gzip = "gzip" in self.headers.get("Accept-Encoding", "")
            is_compressed = accepts_gzip and path.suffix in COMPRESSED_SUFFIXES
            self.send_response(200 if is_found else 404)
            self.send_header("Content-Type", self.guess_type(path))
            if is_compressed:
                self.send_header("Content-Encoding", "gzip")
            self.end_headers()
            self.wfile.write(read_compressed(path) if is_compressed else path.read_bytes())

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()

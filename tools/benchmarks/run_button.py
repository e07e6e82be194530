"""Time the Run button in Chromium, from the click to the first output.

The worker reports how long it took to download and start Pyodide and to import NumPy. The rest of
the wait is the book's own: its imports, the examples above, and the example itself.
"""

import gzip
import os
import shutil
import statistics
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.helpers import CHROMIUM_FLAGS, open_folded_blocks

# A page, and the index of the example to run. The examples above it run first.
EXAMPLES = {
    "core/entropy": 0,
    "core/structural-risk": 0,  # fits a model
    "deep-learning/language-model-loss": 1,  # reads a recording
}
THROTTLED = "Run to first output, empty cache, 20 Mbit/s and 40 ms latency"
COLD = "Run to first output, empty cache, local server"
WARM = "Run to first output, files cached"
REPEATED = "Run to first output, again on the same page"
BYTES_PER_SECOND, LATENCY_SECONDS = 20e6 / 8, 0.04  # of the throttled connection
CHUNK_SIZE = 32_768
UNCOMPRESSED_SUFFIXES = {".zip", ".whl", ".npz", ".woff2"}

TIME_EXAMPLE = """example => new Promise((resolve) => {
  const output = example.querySelector(".output"), start = performance.now();
  new MutationObserver(() => output.textContent && resolve(performance.now() - start))
    .observe(output, { childList: true, subtree: true });
  example.querySelector("button[name=run]").click();
})"""
READ_PYODIDE_TIME = "performance.getEntriesByName('pyodide')[0].duration"


@cache
def read_body(path):
    data = path.read_bytes()
    return data if path.suffix in UNCOMPRESSED_SUFFIXES else gzip.compress(data, 6)


class Handler(SimpleHTTPRequestHandler):
    """Compresses and allows caching, as a CDN does. Chromium's own throttling omits workers."""

    link = threading.Lock()  # all responses share the bandwidth

    def do_GET(self):
        path = Path(self.translate_path(self.path))
        path = path / "index.html" if path.is_dir() else path
        if not path.is_file():
            self.send_error(404)
            return
        body, is_throttled = read_body(path), self.server.is_throttled
        time.sleep(LATENCY_SECONDS * is_throttled)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        if path.suffix not in UNCOMPRESSED_SUFFIXES:
            self.send_header("Content-Encoding", "gzip")
        self.end_headers()
        for start in range(0, len(body), CHUNK_SIZE):
            chunk = body[start : start + CHUNK_SIZE]
            with self.link:
                self.server.idle_time = max(self.server.idle_time, time.monotonic())
                self.server.idle_time += is_throttled * len(chunk) / BYTES_PER_SECOND
                delay = self.server.idle_time - time.monotonic()
            time.sleep(max(delay, 0))
            with suppress(ConnectionError):
                self.wfile.write(chunk)

    def log_message(self, *arguments):
        pass


@contextmanager
def serve_directory(directory):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=directory)) as server:
        server.is_throttled, server.idle_time = False, 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def open_new_profile(playwright):
    """A tab with an empty disk cache. A private window would not cache the larger files."""
    path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    with (
        TemporaryDirectory() as profile,
        playwright.chromium.launch_persistent_context(
            profile, executable_path=path, args=CHROMIUM_FLAGS
        ) as context,
    ):
        yield context.pages[0]


def time_run(page, index):
    """The seconds until example `index` has output. Returns when its run has ended."""
    example = page.locator(".example").nth(index)
    milliseconds = example.evaluate(TIME_EXAMPLE)
    example.get_by_text("Ran in your browser.").wait_for()
    return milliseconds / 1000


def time_first_run(page, server, name, *, is_throttled):
    """Load page `name` and run its example. Return the whole wait and the book's share of it."""
    server.is_throttled = False
    page.goto(f"http://127.0.0.1:{server.server_port}/{name}/")
    open_folded_blocks(page)
    server.is_throttled = is_throttled
    wait = time_run(page, EXAMPLES[name])
    return wait, wait - page.workers[-1].evaluate(READ_PYODIDE_TIME) / 1000


def measure_waits(site_directory):
    """By condition, each page's wait and the book's share. The site has Pyodide in /pyodide/."""
    waits = defaultdict(list)
    for path in (site_directory / "pyodide").glob("*.*"):
        read_body(path)  # compressed before any timing
    with serve_directory(site_directory) as server, sync_playwright() as playwright:
        for name, index in EXAMPLES.items():
            with open_new_profile(playwright) as page:
                waits[THROTTLED].append(time_first_run(page, server, name, is_throttled=True))
            with open_new_profile(playwright) as page:
                waits[COLD].append(time_first_run(page, server, name, is_throttled=False))
                waits[WARM].append(time_first_run(page, server, name, is_throttled=True))
                waits[REPEATED].append((wait := time_run(page, index), wait))
    return waits


def iter_rows(site_directory):
    """For each condition, the mean wait over the pages, and the book's share of it."""
    for task, waits in measure_waits(site_directory).items():
        wait, share = map(statistics.mean, zip(*waits, strict=True))
        yield task, f"{wait:.2f} s", "–"
        if task != REPEATED:
            yield "… of which not Pyodide's or NumPy's", f"{share:.2f} s", "–"

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.helpers import CHROMIUM_FLAGS
from tests.browser.practice_site import build_practice_site
from tests.browser.sample_site import build_sample_site
from tests.browser.server import serve_directories
from tools.fetch_browser_tools import COMPILED_PYODIDE, EDITOR, PYODIDE

# The headless shell has Chromium's engine without its window, which costs a second per context.
EXECUTABLE_NAMES = {
    "chromium": ["chromium-headless-shell", "chromium"],
    "firefox": ["firefox", "firefox-esr"],
}


@pytest.fixture(scope="session")
def find_browser(require):
    def find_browser(name):
        configured = os.environ.get(name.upper())
        candidates = [configured] if configured else EXECUTABLE_NAMES[name]
        path = next(filter(None, map(shutil.which, candidates)), None)
        require(path, f"needs {name} on the PATH, or {name.upper()} set to its path")
        return path

    return find_browser


@pytest.fixture(scope="session")
def require_tool(require):
    def require_tool(path):
        require(path.exists(), "run `python -m tools.fetch_browser_tools` first")
        return path

    return require_tool


@pytest.fixture(scope="session")
def browser(find_browser):
    path = find_browser("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture(scope="session")
def book_url(book):
    with serve_directories({"book": book, "pyodide": COMPILED_PYODIDE, "editor": EDITOR}) as origin:
        yield f"{origin}/book/"


@pytest.fixture(scope="session")
def sample_url(build_once):
    site_directory = build_once("sample", build_sample_site) / "site"
    with serve_directories(
        {"book": site_directory, "pyodide": PYODIDE, "editor": EDITOR}
    ) as origin:
        yield f"{origin}/book/"


@pytest.fixture(scope="session")
def practice_url(build_once, require_tool):
    mounts = {"pyodide": require_tool(COMPILED_PYODIDE), "editor": require_tool(EDITOR)}
    site_directory = build_once("practice", build_practice_site) / "site"
    with serve_directories({"book": site_directory, **mounts}) as origin:
        yield f"{origin}/book/"


@pytest.fixture
def open_page(browser):
    """Open `url` in a new context. The page records its `request_urls` and its `errors`."""
    contexts = []

    def open_page(url, **options):
        contexts.append(context := browser.new_context(**options))
        page = context.new_page()
        page.request_urls, page.errors = [], []
        context.on("request", lambda request: page.request_urls.append(request.url))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()

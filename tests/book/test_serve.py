"""`mkdocs serve` shows edits and errors without exiting."""

import os
import re
import shutil

from tests.sample_problem import make_problem_files
from tests.sites import make_python_fence, make_site, run_mkdocs, serve_site

PAGE = "# Page\n\nFirst draft.\n\n" + make_python_fence("", 'example="a"')
EXAMPLE = "# %% a\nimport lossbook\nprint('answer', 6 * 7, getattr(lossbook, 'EXTRA', 'plain'))\n"


def test_server_reloads_edits_and_recovers_from_errors(tmp_path):
    files = {"page.md": PAGE, "api.md": "::: lossbook.sigmoid", "examples/page.py": EXAMPLE}
    make_site(tmp_path, files)

    def append_text(file, text):
        with (tmp_path / file).open("a") as stream:
            stream.write(text)

    with serve_site(tmp_path) as wait_for_text:
        wait_for_text("answer 42 plain")
        append_text("docs/page.md", "\nSecond draft. [Gone](#gone)\n")
        assert "no anchor #gone" in wait_for_text("Second draft.")
        append_text("docs/examples/page.py", "1 / 0\n")
        wait_for_text("ZeroDivisionError")
        wait_for_text("Home", page="zh")
        (tmp_path / "docs/examples/page.py").write_text(EXAMPLE)
        append_text("lossbook/__init__.py", "EXTRA = 'edited'\n")
        assert "ZeroDivisionError" not in wait_for_text("answer 42 edited")
        append_text("lossbook/__init__.py", "def broken(\n")
        wait_for_text("SyntaxError")
        wait_for_text('class="error-message"', page="api")


def test_cross_reference_to_unchanged_page_resolves_after_rebuild(tmp_path):
    files = {"page.md": "[Link][lossbook.sample.Sample.method]\n", "api.md": "::: lossbook.sample"}
    make_site(tmp_path, files)
    (tmp_path / "lossbook/sample.py").write_text(
        'class Sample:\n    """Class."""\n    def method(self):\n        """Method."""\n'
    )
    link = 'href="../api/#lossbook.sample.Sample.method"'
    with serve_site(tmp_path) as wait_for_text:
        assert link in wait_for_text("Link")
        (tmp_path / "docs/page.md").write_text(files["page.md"] + "Edited.")
        assert link in wait_for_text("Edited.")
        assert link in wait_for_text("Edited.", page="zh/page")


CHAPTER = """\
# Old title

See [the API][lossbook.sample.double], where {{ value }} is doubled.

```python example="a"
```

```pytorch example="b"
```
"""
SAMPLE_FILES = {
    "page.md": CHAPTER,
    "page.zh.md": CHAPTER,
    "examples/page.py": (
        "# %% a\nfrom lossbook import check, sample\nvalue = 21\n"
        "check.equal('It doubles', sample.double(value), value + value)\n# %% b\nold_tensor = 1\n"
    ),
    "translations/zh/page.yml": "It doubles: 旧译文\n",
    "all.md": "# All\n\n<!-- problems -->\n",
    "api.md": "# API\n\n::: lossbook.sample.double\n",
    "other.md": "# Other\n\n## Old heading {#target}\n",
    "link.md": "# Link\n\n[Text][target]\n",
    **make_problem_files(),
}
# Each is a file, its old and new text, and the page that then shows the new text.
EDITS = [
    ("lossbook/sample.py", "Old docstring", "New docstring", "api"),
    ("docs/examples/page.py", "21", "4321", "zh/page"),
    ("docs/translations/zh/page.yml", "旧译文", "新译文", "zh/page"),
    ("docs/problems/mean.toml", "The mean", "The average", "all"),
    ("docs/examples/page.py", "old_tensor", "new_tensor", "zh/page"),
    ("docs/page.md", "Old title", "New title", "page"),
    ("docs/other.md", "Old heading", "New heading", "other"),
]


def read_site(directory):
    files = (path for path in directory.rglob("*") if path.is_file())
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in files}


def test_served_site_equals_full_build_after_edits(tmp_path):
    root = make_site(tmp_path / "book", SAMPLE_FILES)
    (root / "lossbook/sample.py").write_text('def double(x):\n "Old docstring."\n return 2 * x\n')

    def replace_text(file, old, new):
        (root / file).write_text((root / file).read_text("utf-8").replace(old, new), "utf-8")

    with serve_site(root, env=os.environ | {"TMPDIR": str(tmp_path)}) as wait_for_text:
        site_url = re.search(r'rel="canonical" href="(.*?)page/"', wait_for_text("Old title"))[1]
        replace_text("docs/examples/page.py", "value + value", "value + 1")
        for page in ("page", "zh/page"):
            assert "It doubles" in wait_for_text('class="error-message"', page)
        replace_text("docs/examples/page.py", "value + 1", "value + value")
        for file, old, new, page in EDITS:
            replace_text(file, old, new)
            wait_for_text(new, page)
        [served_directory] = tmp_path.glob("mkdocs_*")
        actual = read_site(served_directory)

    shutil.rmtree(root / ".cache/pages")
    build = run_mkdocs(root, "build", "--strict", SITE_URL=site_url)
    assert build.returncode == 0, build.stderr
    expected = read_site(root / "site")
    assert [name for name in actual | expected if actual.get(name) != expected.get(name)] == []
    assert b"New heading" in actual["link/index.html"]
    assert b"New heading" in actual["zh/search-index.json"]

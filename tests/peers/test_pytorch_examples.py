"""Runs each `pytorch` block, which the build only displays, after the visible blocks above it."""

import random
from importlib.util import find_spec

import numpy as np
import pytest

from bookkit.page import Page
from bookkit.results import Check
from bookkit.worker.doctests import run_transcript
from bookkit.worker.session import capture_result, execute_block
from bookkit.worker.steps import reject_circular_checks
from tests.sites import DOCS, ENGLISH_PAGES

PYTORCH_PAGES = [
    name for name in ENGLISH_PAGES if any(x.kind == "pytorch" for x in Page(DOCS, name).blocks)
]


def run_pytorch_blocks(page):
    """Assert that each pytorch block runs and makes a passing check of two distinct expressions."""
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    namespace = {"__name__": "__main__"}
    last_index = max(i for i, block in enumerate(page.blocks) if block.kind == "pytorch")
    for index, block in enumerate(page.blocks[: last_index + 1]):
        with capture_result() as result:
            match block.kind:
                case "python":
                    execute_block(block.code, index, namespace)
                case "pycon":
                    run_transcript(block.code, namespace)
                case "pytorch":
                    execute_block(block.code, index, dict(namespace))
                    reject_circular_checks(result)
        location = f"{page.name}:{block.line}"
        assert not (error := block.error or result.error), f"{location}: {error}"
        if block.kind == "pytorch":
            checks = [output for output in result.outputs if isinstance(output, Check)]
            assert checks, f"{location}: the block makes no check"


@pytest.mark.parametrize("name", PYTORCH_PAGES)
def test_pytorch_blocks_pass_their_checks(name, require, monkeypatch):
    require(find_spec("torch"), "PyTorch is missing: run `uv sync --group peers`")
    import torch

    torch.manual_seed(0)
    monkeypatch.chdir(DOCS)
    run_pytorch_blocks(Page(DOCS, name))


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print(x)", "page.md:5: the block makes no check"),
        ("check.equal('Two', x, 2)", "(?s)page.md:5: .*Two"),
        ("check.equal('Same', x, x)", "page.md:5: .*with itself"),
        ("y = 1\ncheck.equal('One', x, y)", "(?s)page.md:7: .*NameError"),
    ],
)
def test_invalid_pytorch_block_fails(tmp_path, code, message):
    (tmp_path / "examples").mkdir()
    (tmp_path / "examples/page.py").write_text(f"# %% a\n{code}\n# %% b\ncheck.equal('One', y, 1)")
    (tmp_path / "page.md").write_text(
        "```python\nfrom lossbook import check\nx = 1\n```\n"
        '```pytorch example="a"\n```\n```pytorch example="b"\n```\n'
    )
    with pytest.raises(AssertionError, match=message):
        run_pytorch_blocks(Page(tmp_path, "page.md"))

"""A small site with examples, answer boxes, problems and questions, and the actions on them."""

from playwright.sync_api import expect

from tests.sample_problem import make_problem_files
from tests.sites import make_site, run_mkdocs

PYODIDE_TIMEOUT_MS = 180_000
CHAPTER = """\
# Chapter

```python example="setup" fold="on"
```

```python example="use"
```

## Exercises

!!! exercise easy "Exercise 1"
    What is the entropy of a fair four-sided die?

```answer id="die" value="die_entropy" unit="bits"
Entropy, in bits
```

??? hint "Hint"
    There are four outcomes.

??? solution "Solution"
    ```python
    die_entropy = lb.entropy([0.25] * 4, base=2)
    ```
"""
CHAPTER_CODE = """\
# %% setup
import lossbook as lb
from lossbook import check
coin = [0.5, 0.5]
check.equal("The probabilities sum to 1", sum(coin), 1)

# %% use
print(len(coin))
check.equal("A fair coin has 1 bit", lb.entropy(coin, base=2), 1)
"""
QUESTIONS = "# Questions\n" + "".join(
    f"\n## Ladder {ladder}\n"
    + "".join(
        f'\n### {number}. Why {ladder}{number}? {{#q-{ladder}{number}}}\n\n??? answer "Answer"\n'
        f"    Because of $x^{number}$ and [{ladder}{number}](page.md).\n"
        for number in range(1, count + 1)
    )
    for ladder, count in [("a", 2), ("b", 9)]
)
FILES = {
    "page.md": CHAPTER,
    "page.zh.md": CHAPTER,
    "examples/page.py": CHAPTER_CODE,
    "all.md": '# All\n\n<!-- problems -->\n\n## Saved\n\n<div class="saved-work"></div>\n',
    "questions.md": QUESTIONS,
    "questions.zh.md": QUESTIONS,
    **make_problem_files("mean"),
    **make_problem_files("second-mean"),
}


def build_practice_site(root):
    """Build the site in `root`/site, to be hosted under /book/."""
    make_site(root, FILES)
    build = run_mkdocs(root, "build", "--strict", PYODIDE_URL="/pyodide/", EDITOR_URL="../editor/")
    assert build.returncode == 0, build.stderr


def get_button(block, name):
    return block.locator(f"button[name={name}]")


def open_editor(block):
    if get_button(block, "edit").is_visible():
        get_button(block, "edit").click()
    editor = block.locator(".cm-content")
    editor.wait_for()
    return editor


def set_code(block, code):
    open_editor(block).press("ControlOrMeta+a")
    block.page.keyboard.insert_text(code)


def wait_for_run(block):
    """Return the status line at the end of the run that has just been started."""
    status = block.get_by_role("status")
    block.page.wait_for_function(
        "status => status.textContent && !status.textContent.endsWith('…')",
        arg=status.element_handle(),
        timeout=PYODIDE_TIMEOUT_MS,
    )
    expect(get_button(block, "run")).to_be_visible(timeout=PYODIDE_TIMEOUT_MS)
    return status.text_content()


def run_code(block, code=None):
    if code is not None:
        set_code(block, code)
    get_button(block, "run").click()
    return wait_for_run(block)

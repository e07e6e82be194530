"""The Run button, against the real Pyodide and NumPy served from localhost."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from bookkit.page import Page
from tests.browser.helpers import PHONE, open_folded_blocks
from tests.browser.practice_site import (
    PYODIDE_TIMEOUT_MS,
    get_button,
    open_editor,
    run_code,
    set_code,
    wait_for_run,
)
from tests.sites import CHAPTERS, DOCS, ROOT, get_url
from tools.fetch_browser_tools import COMPILED_PYODIDE, PYODIDE_VERSION

DONE, FAILED = "Ran in your browser.", "The code stopped with an error."
# These packages have browser wheels only on Pyodide's CDN.
UNSERVED_PACKAGE = re.compile("/pyodide/(scipy|scikit|matplotlib)")
# Each chapter's first example that needs one. From there on, only test_browser_versions.py runs it.
FIRST_UNSERVED_EXAMPLES = {
    "core/cross-entropy-against-squared-error.md": "step-counts",
    "core/entropy.md": "differential",
    "core/kl-divergence.md": "gaussians",
    "core/logistic-regression.md": "separation",
    "core/map-srm.md": "estimates",
    "core/maximum-likelihood.md": "network",
    "core/mle-erm.md": "estimates",
    "core/what-a-loss-is.md": "constraint",
    "deep-learning/contrastive-learning.md": "density-ratio",
    "deep-learning/diffusion.md": "data",
    "deep-learning/elbo.md": "identity",
    "deep-learning/estimating-kl.md": "gaussians",
    "deep-learning/preference-learning.md": "optimum",
    "deep-learning/weight-decay.md": "separable",
    "further/a-network.md": "data",
    "further/design-your-own-loss.md": "regression",
    "further/softmax.md": "not-proper",
    "further/surrogates.md": "slack",
    "theory/bias-variance.md": "mean",
    "theory/evaluating-a-model.md": "baselines",
    "theory/fisher-information.md": "coin",
    "theory/generalisation-bounds.md": "hoeffding",
    "theory/maximum-entropy.md": "die",
}
# Gives a page its opener's worker, which the page can neither terminate nor restart.
SHARE_WORKER = """if (opener) window.Worker = function (...parameters) {
  const isStarted = Boolean(opener.worker);
  return Object.assign((opener.worker ??= new opener.Worker(...parameters)), {
    terminate() {},
    postMessage(message) {
      if (!(isStarted && message.runtime)) opener.Worker.prototype.postMessage.call(this, message);
    },
  });
}"""
READ_OUTPUT = """output => ({
  claims: [...output.querySelectorAll(".holds .claim")].map(x => x.textContent),
  printed: [...output.querySelectorAll(".printed")].map(x => x.textContent),
  checks: [...output.querySelectorAll(".sides")].map(x => x.textContent),
  sides: [...output.querySelectorAll(".sides")].map(
    x => [...x.querySelectorAll("samp")].map(side => side.textContent)),
})"""


def assert_same_operands(actual, expected, text):
    """To six digits, or to within what the check itself allows: rounding differs by platform."""
    allowed = re.search(r"(?:allowed|容差) ([\d.e+-]+)", text)
    for new, old in zip(actual, expected, strict=True):
        if new != old:
            tolerance = 2 * float(allowed[1]) if allowed else 1e-12
            assert float(new) == pytest.approx(float(old), rel=1e-6, abs=tolerance), text


def assert_same_output(actual, built):
    assert (actual["claims"], actual["printed"]) == (built["claims"], built["printed"])
    # A check of near-equality may show another entry, when the worst one is down to rounding.
    for new, old, text in zip(actual["sides"], built["sides"], built["checks"], strict=True):
        if not re.search("worst of|项中", text):
            assert_same_operands(new, old, text)


@pytest.fixture(scope="module")
def open_chapter(browser, book_url, require_tool):
    """A context manager for a chapter's page, which records its `request_urls`.

    The pages share one start of Pyodide. A page's first example runs in a new namespace.
    """
    require_tool(COMPILED_PYODIDE)
    request_urls = []

    @contextmanager
    def open_chapter(name):
        with opener.expect_popup() as popup:
            opener.evaluate("url => { open(url); }", book_url + get_url(name))
        with popup.value as page:
            page.wait_for_url(book_url + get_url(name))
            request_urls.clear()
            page.request_urls = request_urls
            try:
                yield page
            except Exception:
                opener.reload()  # ends the worker, which may be busy or have crashed
                raise

    with browser.new_context() as context:
        context.add_init_script(SHARE_WORKER)
        context.on("request", lambda request: request_urls.append(request.url))
        opener = context.new_page()
        opener.goto(f"{book_url}404.html")
        yield open_chapter


@pytest.mark.parametrize("name", [*CHAPTERS, "core/entropy.zh.md"])
def test_book_chapter_gives_built_output(open_chapter, name):
    blocks = [block for block in Page(DOCS, name).blocks if block.kind == "python"]
    unserved_example = None
    with open_chapter(name) as page:
        open_folded_blocks(page)
        for block, example in zip(blocks, page.locator(".example").all(), strict=True):
            output = example.locator(".output")
            built = output.evaluate(READ_OUTPUT)
            status = run_code(example)
            if any(map(UNSERVED_PACKAGE.search, page.request_urls)):
                unserved_example = block.options.get("example", f"line {block.line}")
                break
            assert status in {DONE, "已在你的浏览器中运行。"}, output.inner_text()
            assert_same_output(output.evaluate(READ_OUTPUT), built)
    expected = FIRST_UNSERVED_EXAMPLES.get(name.replace(".zh", ""))
    assert unserved_example == expected, "differs from FIRST_UNSERVED_EXAMPLES"
    if unserved_example:
        pytest.skip(f"the examples agree until {expected!r}, whose package is not served")


@pytest.fixture(scope="module")
def shared_page(browser, practice_url):
    """One page for the tests that can share a start of Pyodide."""
    with browser.new_context(viewport=PHONE) as context:
        page = context.new_page()
        page.goto(practice_url + "page/")
        yield page


@pytest.fixture
def example(shared_page):
    """The second example, which uses the names of the first."""
    return shared_page.locator(".example").nth(1)


def test_output_is_text_and_earlier_blocks_have_run(example):
    assert run_code(example, "print('<b>', len(coin), lb.entropy([1]))") == DONE
    expect(example.locator(".output")).to_have_text("<b> 2 0.0")


def test_error_names_its_line_and_names_do_not_persist(example):
    assert run_code(example, "mine = 1\nlb.entropy([0.5, 0.6])") == FAILED
    expect(example.locator(".output")).to_contain_text(re.compile("Line 2.*ValueError", re.DOTALL))
    run_code(example, "mine")
    expect(example.locator(".output")).to_contain_text("NameError")
    run_code(example, "import no_such_package")
    expect(example.locator(".output")).to_contain_text("No module named 'no_such_package'")


def test_last_expression_is_printed(example):
    run_code(example, "1\n6 * 7")
    expect(example.locator(".output")).to_have_text("42")


def test_long_output_scrolls_and_reports_truncation(example):
    assert run_code(example, "for i in range(100_000): print(i)") == DONE
    output = example.locator(".output")
    expect(output.locator(".truncation")).to_contain_text("20,000 characters")
    assert (
        output.bounding_box()["height"] < PHONE["height"] < output.evaluate("x => x.scrollHeight")
    )
    expect(output).to_have_attribute("tabindex", "0")


def test_input_is_read_from_page(example):
    assert run_code(example, "print(int(input('a? ')) + int(input('b? ')))").startswith("Waiting")
    for reply in ("40", "2"):
        expect(example.locator(".output input")).to_be_focused()
        example.page.keyboard.type(reply + "\n")
        wait_for_run(example)
    expect(example.locator(".output")).to_have_text("a? 40 b? 2 42")


def test_patch_does_not_outlive_its_code(example):
    run_code(example, "lb.entropy = lambda p: 'patched'\nlb.entropy(coin)")
    expect(example.locator(".output")).to_contain_text("patched")
    run_code(example, "lb.entropy([1])")
    expect(example.locator(".output")).to_have_text("0.0")


def test_failure_of_earlier_example_links_to_it(shared_page, example):
    first = shared_page.locator(".example").first
    shared_page.locator(".verification > summary").click()
    set_code(first, "1 / 0")
    expect(shared_page.locator(".verification > summary .mark")).to_be_hidden()
    shared_page.locator(".verification > summary").click()
    assert run_code(example).startswith("An earlier example failed")
    get_button(example, "showFailed").click()
    expect(first).to_be_focused()
    expect(first.locator(".error-message")).to_be_in_viewport()
    get_button(first, "restore").click()
    expect(shared_page.locator(".verification > summary .mark")).to_have_css(
        "visibility", "visible"
    )


def test_double_click_runs_and_endless_loop_streams_until_stopped(open_page, practice_url):
    page = open_page(practice_url + "page/")
    example = page.locator(".example").nth(1)
    original, output = example.inner_text(), example.locator(".output")
    expect(output.locator(".check")).to_have_count(1)
    set_code(example, "print('started')\nwhile True: pass")
    expect(output.locator(".check")).to_have_count(0)
    get_button(example, "run").dblclick()
    expect(output).to_have_text("started", timeout=PYODIDE_TIMEOUT_MS)
    get_button(example, "stop").click()
    expect(example.get_by_role("status")).to_have_text("Stopped.")
    expect(output).to_have_text("started")

    # The snapshot does not cover sys, so only a new interpreter removes this attribute.
    assert run_code(example, "import sys; sys.is_patched = True") == DONE
    get_button(example, "restore").click()
    assert example.inner_text().replace("Undo restore\n", "") == original
    run_code(example, "import sys; hasattr(sys, 'is_patched')")
    expect(output).to_have_text("False")
    assert all(url.startswith(practice_url.removesuffix("book/")) for url in page.request_urls)

    assert "could not be loaded" in run_code(example, "from lossbook.sklearn import LossRegressor")
    assert any("/pyodide/scikit_learn" in url for url in page.request_urls)


def test_attempts_are_graded_saved_and_isolated(open_page, practice_url):
    page = open_page(practice_url + "page/")
    problem, other = page.locator(".problem").all()
    feedback = problem.locator(".feedback")
    run_code(problem)
    expect(feedback).to_contain_text("not written yet")
    run_code(problem, "import numpy as np\ndef compute_mean(x): print('<i>'); return np.median(x)")
    expect(feedback.locator("p")).to_have_text("That is np.median.")
    expect(feedback.locator("dd")).to_have_text(["x = [0.0, 1.0, 5.0]", "2.0", "1.0"])
    expect(problem.locator(".printed")).to_contain_text("<i>")
    run_code(problem, "import numpy as np\nnp.average = lambda x: 0\ncompute_mean = lambda x: 0")
    assert run_code(problem).startswith("A test failed")  # the patch has not reached the reference
    expect(problem.locator(".solved")).to_be_hidden()

    solution = "import sys; sys.is_patched = True\ndef compute_mean(x): return x.mean()"
    assert run_code(problem, solution) == "Passed."
    run_code(other, "import sys; print(hasattr(sys, 'is_patched'))")
    expect(other.locator(".printed")).to_have_text("False")
    open_editor(problem).press("x")
    expect(problem.locator(".passed")).to_have_count(0)

    page.goto(practice_url + "all/")
    expect(page.locator("#problem-mean .solved")).to_be_visible()
    expect(page.locator("#problem-second-mean .solved")).to_be_hidden()
    expect(page.locator("#problem-mean .attempt")).to_contain_text("return x.mean()")
    assert not page.errors


def test_feedback_is_translated(open_page, practice_url):
    problem = open_page(practice_url + "zh/page/").locator(".problem").first
    run_code(problem, "import numpy as np\ncompute_mean = np.median")
    expect(problem.locator(".feedback")).to_contain_text("这是中位数。最小的失败输入")


@pytest.mark.parametrize("blocked", ["pyodide.mjs", "*.wasm", "*.whl"])
def test_built_output_stays_when_python_cannot_load(open_page, practice_url, blocked):
    page = open_page(practice_url + "page/")
    page.context.route(f"**/pyodide/{blocked}", lambda route: route.abort())
    example = page.locator(".example").nth(1)
    built = example.locator(".output").inner_html()
    assert "could not be loaded" in run_code(example)
    assert example.locator(".output").inner_html() == built


def test_readers_get_tested_pyodide_version():
    assert f"/pyodide/v{PYODIDE_VERSION}/full/" in (ROOT / "mkdocs.yml").read_text("utf-8")


def test_markup_from_the_worker_is_limited_to_output_elements(open_page, practice_url):
    page = open_page(practice_url)
    html = page.evaluate(
        """async ([url, html]) => {
            const container = document.createElement("div");
            container.append((await import(url)).sanitizeOutput(html));
            return container.innerHTML;
        }""",
        [
            f"{practice_url}assets/practice/output.js",
            '<pre class="printed" onclick="f()">1</pre><img src="x" onerror="f()"><b>2</b>',
        ],
    )
    assert html == '<pre class="printed">1</pre><img>&lt;b&gt;2&lt;/b&gt;'

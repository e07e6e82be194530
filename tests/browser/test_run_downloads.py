"""The Run button loads only what the code needs, and nothing for a reader who never runs code."""

from playwright.sync_api import expect

from lossbook import datasets
from tests.browser.practice_site import get_button, open_editor, run_code

READ_RECORDING = "print(lb.datasets.next_token_logits()['gpt2'].sum())"


def test_python_is_preloaded_only_after_a_first_run(open_page, practice_url):
    page = open_page(practice_url + "page/")
    example = page.locator(".example").nth(1)
    example.hover()
    open_editor(example)
    assert not page.workers
    get_button(example, "run").click()
    get_button(example, "stop").click()

    page.mouse.move(0, 0)
    page.reload()
    with page.expect_worker() as preloaded:
        example.hover()
    assert run_code(example) == "Ran in your browser."
    assert page.workers == [preloaded.value]


def test_modules_and_recordings_are_loaded_on_first_use(open_page, practice_url):
    page = open_page(practice_url + "page/")
    example = page.locator(".example").nth(1)
    output = example.locator(".output")

    def list_recordings():
        return [url.rpartition("/")[2] for url in page.request_urls if url.endswith(".npz")]

    run_code(example, "import sys; {'doctest', *lb.__lazy_modules__} & sys.modules.keys()")
    expect(output).to_have_text("set()")
    assert list_recordings() == []

    # A patch to a lazily imported name is undone, like any other.
    assert run_code(example, "lb.erm = lb.Fit.predict = print") == "Ran in your browser."
    run_code(example, "lb.erm.__name__, lb.Fit.predict.__name__")
    expect(output).to_have_text("('erm', 'predict')")
    run_code(example, "[x for x in lb.__all__ if not (hasattr(lb, x) and x in dir(lb))]")
    expect(output).to_have_text("[]")

    for _ in range(2):
        run_code(example, READ_RECORDING)
        # Multiples of 1/64, so the sum is exact.
        expect(output).to_have_text(str(datasets.next_token_logits()["gpt2"].sum()))
    assert list_recordings() == ["next_token_logits.npz"]

    page.context.route("**/*.npz", lambda route: route.abort())
    assert "could not be loaded" in run_code(example, "lb.datasets.sentence_embeddings()")

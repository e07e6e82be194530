"""Saved work: its keys, two tabs, export, import, and storage that fails."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from playwright.sync_api import expect

from tests.browser.practice_site import get_button, open_editor, set_code

# Written by the first release with saved work. Never edit it: add a file for each new version.
VERSION_1 = Path(__file__).with_name("saved-work-v1.json")
FILL_STORAGE = """() => {
  let filler = "";
  for (let size = 2 ** 23; size >= 1; size /= 2) {
    try {
      localStorage.setItem("filler", filler + "x".repeat(size));
      filler += "x".repeat(size);
    } catch {}
  }
}"""
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); },
})"""
# As for a tab that the browser has frozen.
IGNORE_STORAGE_EVENTS = "addEventListener('storage', event => event.stopImmediatePropagation())"


def import_file(page, content):
    """Return the status line."""
    status = page.locator(".saved-work [role=status]")
    status.evaluate("element => element.textContent = ''")
    with page.expect_file_chooser() as chooser:
        get_button(page, "import").click()
    # Playwright takes ten seconds to send 20 MB as a buffer, but only passes on a path.
    with TemporaryDirectory() as directory:
        path = Path(directory, "work.json")
        path.write_bytes(content)
        chooser.value.set_files(path)
        expect(status).not_to_be_empty()
    return status.text_content()


def export_work(container):
    with container.page.expect_download() as download:
        get_button(container, "export").click()
    return json.loads(download.value.path().read_bytes())


def make_file(records, version=1):
    return json.dumps({"format": "lossbook-work", "version": version, "records": records}).encode()


def read_storage(page):
    return page.evaluate("({ ...localStorage })")


def list_texts(page):
    items = (value for key, value in read_storage(page).items() if key.startswith("lossbook:"))
    return sorted(json.loads(item)["text"] for item in items)


def assert_version_1_is_shown(page, practice_url):
    page.goto(practice_url + "page/")
    expect(page.locator(".answer-field input")).to_have_value("log₂ 4")
    expect(page.locator(".answer-field [role=status]")).to_contain_text("Correct")
    expect(page.locator(".example").nth(1).locator("pre > code")).to_have_text(
        "print('<img src=x>')"
    )
    expect(page.locator(".attempt").first).to_contain_text("return x.mean()")
    expect(page.locator(".solved").first).to_be_visible()
    page.goto(practice_url + "questions/")
    expect(page.locator(".quiz-toolbar")).to_contain_text("1 known and 1 missed")
    assert all(url.startswith(practice_url) for url in page.request_urls)
    assert not page.errors


def test_version_1_file_imports_and_exports_unchanged(open_page, practice_url):
    page = open_page(practice_url + "all/")
    for _ in range(2):
        assert import_file(page, VERSION_1.read_bytes()) == "Items imported: 6."
    assert export_work(page.locator(".saved-work")) == json.loads(VERSION_1.read_bytes())
    page.locator(".saved-work summary").click()
    expect(page.locator(".saved-work")).to_contain_text("print('<img src=x>')")
    assert_version_1_is_shown(page, practice_url)


def test_version_1_storage_opens(open_page, practice_url):
    page = open_page(practice_url)
    for key, record in json.loads(VERSION_1.read_bytes())["records"].items():
        page.evaluate("x => localStorage.setItem(...x)", [f"lossbook:1:{key}", json.dumps(record)])
    assert_version_1_is_shown(page, practice_url)


def test_edit_is_found_by_name_after_book_changes_code(open_page, practice_url):
    page = open_page(practice_url + "all/")
    import_file(page, make_file({"example:0ld": {"time": 1, "text": "mine", "name": "page/use"}}))
    page.goto(practice_url + "zh/page/")
    expect(page.locator(".example").nth(1).locator("pre > code")).to_have_text("mine")
    expect(page.locator(".example").nth(1).locator(".check")).to_have_count(0)
    assert list_texts(page) == ["mine"]


def test_invalid_files_change_nothing(open_page, practice_url):
    page = open_page(practice_url + "all/")
    import_file(page, VERSION_1.read_bytes())
    before, valid = read_storage(page), {"answer:new": {"time": 1, "text": "1"}}
    for content, message in [
        (b"{", "not a valid"),
        (b"null", "not a valid"),
        (make_file([]), "not a valid"),
        (make_file(valid | {"answer:die": {"time": 1, "text": 2}}), "not a valid"),
        (make_file(valid | {"__proto__": {"time": 1}}), "not a valid"),
        (make_file(valid, version=2), "newer version"),
        (make_file(valid) + b" " * 20_000_000, "larger than 20 MB"),
    ]:
        assert message in import_file(page, content)
        assert read_storage(page) == before


def test_import_uses_newer_text_and_backs_up_older(open_page, practice_url):
    page = open_page(practice_url + "all/")
    for time, text in [(2, "b"), (3, "c"), (1, "a")]:
        import_file(page, make_file({"problem:mean": {"time": time, "text": text}}))
    expect(page.locator("#problem-mean .attempt pre > code")).to_have_text("c")
    assert list_texts(page) == ["a", "b", "c"]


def test_clear_asks_first_and_keeps_other_items(open_page, practice_url):
    page = open_page(practice_url + "all/")
    page.evaluate("localStorage.setItem('other', '1')")
    import_file(page, VERSION_1.read_bytes())
    page.once("dialog", lambda dialog: dialog.dismiss())
    get_button(page, "clear").click()
    assert len(read_storage(page)) == 7
    page.once("dialog", lambda dialog: dialog.accept())
    get_button(page, "clear").click()
    assert read_storage(page) == {"other": "1"}
    expect(page.locator("#problem-mean .solved")).to_be_hidden()


def test_second_tab_follows_edits(open_page, practice_url):
    first = open_page(practice_url + "page/")
    second = first.context.new_page()
    second.goto(practice_url + "zh/page/")
    editor = open_editor(second.locator(".problem").first)
    set_code(first.locator(".problem").first, "from_first")
    expect(editor).to_have_text("from_first")
    second.locator(".answer-field input").fill("7")
    expect(first.locator(".answer-field input")).to_have_value("7")
    assert list_texts(first) == ["7", "from_first"]


def test_stale_tab_backs_up_text_that_it_replaces(open_page, practice_url):
    first = open_page(practice_url + "page/")
    second = first.context.new_page()
    second.add_init_script(IGNORE_STORAGE_EVENTS)
    second.goto(practice_url + "page/")
    first.locator(".answer-field input").fill("first")
    second.wait_for_function("localStorage.length")
    second.locator(".answer-field input").press_sequentially("second")
    assert list_texts(second) == ["first", "second"]


@pytest.mark.parametrize("failure", ["full", "blocked"])
def test_storage_failure_is_reported_and_work_can_be_exported(open_page, practice_url, failure):
    page = open_page(practice_url + "page/")
    if failure == "full":
        page.evaluate(FILL_STORAGE)
    else:
        page.add_init_script(BLOCK_STORAGE)
        page.reload()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.locator(".answer-field input").press_sequentially("12")
    expect(page.get_by_role("alert")).to_contain_text("full or blocked")
    with page.expect_event("dialog") as confirmation:
        page.close(run_before_unload=True)
    confirmation.value.dismiss()
    assert export_work(page.get_by_role("alert"))["records"]["answer:die"]["text"] == "12"
    assert not page.errors


def test_full_storage_keeps_stored_text_and_recovers(open_page, practice_url):
    page = open_page(practice_url + "all/")
    import_file(page, make_file({"problem:mean": {"time": 1, "text": "old"}}))
    page.evaluate(FILL_STORAGE)
    newer = make_file({"problem:mean": {"time": 2, "text": "new"}})
    assert "keep the file" in import_file(page, newer)
    assert list_texts(page) == ["old"]
    page.evaluate("localStorage.removeItem('filler')")
    import_file(page, make_file({}))
    assert list_texts(page) == ["new", "old"]
    expect(page.get_by_role("alert")).to_have_count(0)

"""Validates converted pages: links, unparsed markup and answer ids."""

import re
from collections.abc import Collection, Iterable, Mapping
from urllib.parse import unquote, urljoin, urlsplit

from selectolax.lexbor import LexborHTMLParser

from bookkit.page import PROMPT, Page

VERBATIM_TAGS = ["code", "pre", "math", "svg", "samp", "script", "style"]
UNPARSED_MARKUP = re.compile(r"\[[^\[\]]+\]\[[^\[\]]*\]|```\S*|\{\{.*?\}\}|\$\$")


class Outline:
    """The anchors, links and visible text of a page's content."""

    def __init__(self, html: str) -> None:
        tree = LexborHTMLParser(f"<body>{html}")

        def list_values(selector: str, *names: str) -> list[str]:
            return [x for node in tree.css(selector) for x in map(node.attrs.get, names) if x]

        self.anchors = set(list_values("[id]", "id"))
        self.links = list_values("a, img", "href", "src")
        # [text][anchor], whose anchor may be on any page
        self.references = list_values("autoref:not([optional])", "identifier")
        tree.strip_tags(VERBATIM_TAGS, recursive=True)
        self.prose = tree.text()


def check_unparsed_markup(page: Page, outline: Outline) -> None:
    """Record markup that was rendered as text, and `>>>` outside a fence: neither is tested."""
    for markup in UNPARSED_MARKUP.findall(outline.prose):
        message = "is rendered as plain text: an undefined link, or an unclosed fence or formula"
        page.record_text_error(f"text {markup!r}", markup, message)
    for block in page.blocks:
        if prompt := PROMPT.search(block.prose):
            line = block.prose[prompt.start() :].strip().partition("\n")[0]
            page.record_text_error(f"text {line!r}", line, "is not tested; put it in a pycon fence")


def check_links(
    page: Page, url: str, outlines: Mapping[str, Outline], file_urls: Collection[str]
) -> None:
    """Record each broken internal link. All URLs are relative to the site's root."""
    for anchor in outlines[url].references:
        if not any(anchor in outline.anchors for outline in outlines.values()):
            page.record_text_error(f"link [{anchor}]", f"[{anchor}]", "is an undefined link")
    root = "/site/"  # a prefix, so that a link to a path above the root does not resolve
    for link in outlines[url].links:
        target = urlsplit(urljoin(root + url, link))
        if target.scheme or target.netloc or link in page.downloads:
            continue
        path, anchor = unquote(target.path).removeprefix(root), unquote(target.fragment)
        source_text = f"#{anchor}" if anchor else link.strip("./")
        if path not in outlines and path not in file_urls:
            page.record_text_error(f"link {link!r}", source_text, "resolves to no page or file")
        elif anchor and path in outlines and anchor not in outlines[path].anchors:
            page.record_text_error(f"link {link!r}", source_text, f"there is no anchor #{anchor}")


def check_answer_ids(pages: Iterable[Page]) -> None:
    """Record each answer id that an earlier block of `pages` already has."""
    locations: dict[str, str] = {}
    for page in pages:
        for index, block in enumerate(page.blocks):
            if block.kind == "answer" and (answer_id := block.options.get("id")):
                if answer_id in locations:
                    message = f"answer id {answer_id!r} is already used at {locations[answer_id]}"
                    page.record_block_error(index, message)
                locations.setdefault(answer_id, f"{page.name}:{block.line}")

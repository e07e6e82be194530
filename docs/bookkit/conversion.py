"""Caches each page's conversion to HTML between the rebuilds of `mkdocs serve`."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

from mkdocs.structure.pages import Page as SitePage
from mkdocs.structure.toc import TableOfContents
from selectolax.lexbor import LexborHTMLParser

from bookkit.export.search import index_sections
from bookkit.page import Page
from bookkit.render.tables import label_formula_headings, mark_wide_tables
from bookkit.validation import Outline, check_unparsed_markup

# The attributes that MkDocs' Page.render sets.
RENDERED_ATTRIBUTES = ("content", "toc", "_title_from_render", "present_anchor_ids")


@dataclass(frozen=True)
class Conversion:
    key: str
    attributes: dict[str, Any]
    downloads: dict[str, str]
    missing_labels: set[str]
    outline: Outline
    # The calls that registered the page's anchors with plugins, which a cache hit repeats.
    anchor_calls: list[Any]
    inventory_calls: list[Any]


class Body:
    """A page's final HTML and search sections, from its content with cross-references resolved."""

    def __init__(self, content: str) -> None:
        body = LexborHTMLParser(f"<body>{content}").body
        assert body is not None
        self.content, self.sections = content, index_sections(body)
        mark_wide_tables(body)
        label_formula_headings(body)
        self.html = body.inner_html or ""


class ConversionCache:
    """Each page's last parsed blocks, error-free conversion and body, kept in memory."""

    def __init__(self) -> None:
        self._pages: dict[str, Page] = {}
        self._entries: dict[str, Conversion] = {}
        self._bodies: dict[str, Body] = {}

    def read_page(self, docs_directory: Path, name: str) -> Page:
        page, cached = Page(docs_directory, name), self._pages.get(name)
        if cached and (cached.text, cached.cells) == (page.text, page.cells):
            page.blocks = cached.blocks
        self._pages[name] = page
        return page

    def convert_page(
        self,
        site_page: SitePage,
        page: Page,
        inputs: object,
        render: Callable[[], None],
        plugins: Mapping[str, Any],
    ) -> Outline:
        """Call `render`, unless `inputs` and the page's text, cells and catalog are unchanged."""
        sources = (inputs, page.text, page.cells, page.catalog)
        key = hashlib.sha256(repr(sources).encode()).hexdigest()
        autorefs, inventory = plugins["autorefs"], plugins["mkdocstrings"].handlers.inventory
        cached = self._entries.get(site_page.url)
        if cached and cached.key == key:
            vars(site_page).update(cached.attributes)
            page.downloads, page.missing_labels = cached.downloads, cached.missing_labels
            for call in cached.anchor_calls:
                autorefs.register_anchor(*call.args, **call.kwargs)
            for call in cached.inventory_calls:
                inventory.register(*call.args, **call.kwargs)
            return cached.outline
        with (
            patch.object(autorefs, "register_anchor", wraps=autorefs.register_anchor) as anchors,
            patch.object(inventory, "register", wraps=inventory.register) as objects,
        ):
            try:
                render()
            except Exception as error:  # uncaught, a syntax error in lossbook would hang the server
                build_error = page.record_text_error("conversion", ":::", repr(error))
                site_page.content, site_page.toc = build_error.to_html(), TableOfContents([])
        outline = Outline(site_page.content or "")
        check_unparsed_markup(page, outline)
        if not page.errors:
            attributes = {name: getattr(site_page, name) for name in RENDERED_ATTRIBUTES}
            self._entries[site_page.url] = Conversion(
                key,
                attributes,
                page.downloads,
                page.missing_labels,
                outline,
                anchors.call_args_list,
                objects.call_args_list,
            )
        return outline

    def process_body(self, site_page: SitePage) -> Body:
        content, cached = site_page.content or "", self._bodies.get(site_page.url)
        if not cached or cached.content != content:
            self._bodies[site_page.url] = Body(content)
        return self._bodies[site_page.url]

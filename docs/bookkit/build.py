"""The state of one build across its languages: the pages, their results and their errors."""

import json
import logging
from html import escape
from pathlib import Path
from typing import Any

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page as SitePage
from mkdocs.utils import write_file

from bookkit.conversion import ConversionCache
from bookkit.export.editor import build_import_map
from bookkit.export.font import build_maths_font
from bookkit.export.identities import identify_examples
from bookkit.export.installation import Location
from bookkit.export.notebook import build_notebooks
from bookkit.export.runtime import build_python_assets, build_run_settings
from bookkit.export.wheel import get_wheel_path, insert_wheel_link, write_wheel
from bookkit.labels import Translator, read_catalogs
from bookkit.navigation import list_page_names, resolve_navigation
from bookkit.page import Page
from bookkit.problems.collection import ProblemSet
from bookkit.render.extension import BookExtension
from bookkit.render.problems import read_title
from bookkit.runner import Runner
from bookkit.validation import Outline, check_answer_ids, check_links

logger = logging.getLogger("mkdocs.bookkit")
translation_logger = logging.getLogger("mkdocs.bookkit.translations")

ENGLISH_ONLY_DIRECTORY = "reference/"  # generated from docstrings


class Build:
    def __init__(self, config: MkDocsConfig, cache: ConversionCache, *, is_serving: bool) -> None:
        self.config, self.cache, self.is_serving = config, cache, is_serving
        self.docs_directory = Path(config.docs_dir)
        self.wheel_path = get_wheel_path(self.docs_directory.parent)
        self.runner = Runner(self.docs_directory)
        self.problem_set = ProblemSet(self.docs_directory, list_page_names(config.nav))
        self.extension = BookExtension()
        self.pages: dict[str, Page] = {}  # by URL, for the current language only
        self.examples: dict[str, list[dict[str, str]]] = {}  # by page name
        self.outlines: dict[str, Outline] = {}
        self.published_urls: set[str] = set()
        self.search_indexes: dict[str, list[dict[str, Any]]] = {}  # by language
        self.theme_translators: dict[str, Translator] = {}
        self.untranslated: list[str] = []

    @property
    def language(self) -> str:
        """The language of the edition being built."""
        return str(self.config.theme["language"])

    def submit_pages(self, files: Files) -> None:
        """Run all pages of a language in the background while MkDocs converts them in sequence."""
        self.published_urls |= {
            file.url for file in files if file.inclusion is not InclusionLevel.EXCLUDED
        }
        self.runner.submit(self.problem_set)
        self.pages = {}
        for file in files.documentation_pages():
            name = Path(file.abs_src_path or "").relative_to(self.docs_directory).as_posix()
            page = self.pages[_get_url(file)] = self.cache.read_page(self.docs_directory, name)
            self.runner.submit(page)
        self.examples = identify_examples(self.pages.values())

    def write_shared_assets(self) -> None:
        root, assets = self.docs_directory.parent, Path(self.config.site_dir, "assets")
        write_file(build_maths_font(root / ".cache").read_bytes(), str(assets / "maths.woff2"))
        for name, data in build_python_assets(root / "lossbook").items():
            write_file(data, str(assets / name))
        write_wheel(root, Path(self.config.site_dir))
        for problem in self.problem_set.problems:
            write_file(problem.to_json().encode(), str(assets / f"problems/{problem.id}.json"))

    def convert_page(self, site_page: SitePage, files: Files) -> None:
        url = _get_url(site_page.file)
        page = self.pages[url]
        problems = self.problem_set.select_problems(page)
        location = self._get_location(url)

        def render_page() -> None:
            results = self.runner.submit(page).result()
            self.extension.set_page(page, results, problems)
            SitePage.render(site_page, self.config, files)
            if not page.errors:
                page.downloads |= build_notebooks(page, results, problems, location)

        config_source = Path(self.config.config_file_path).read_bytes()
        cache_key = self.runner.compute_cache_key(page)
        titles = {x.chapter: read_title(page, x.chapter) for x in problems}
        inputs = (cache_key, sorted(self.published_urls), config_source, problems, titles, location)
        self.outlines[url] = self.cache.convert_page(
            site_page, page, inputs, render_page, self.config.plugins
        )

    def report_errors(self) -> None:
        """Raise PluginError if any page has an error. Under `mkdocs serve`, only log the errors."""
        for url, page in self.pages.items():
            check_links(page, url, self.outlines, self.published_urls)
        check_answer_ids(self.pages.values())
        messages = [str(error) for page in self.pages.values() for error in page.errors]
        proofs = self.runner.submit(self.problem_set).result()
        messages += map(str, self.problem_set.list_errors(proofs))
        if messages and not self.is_serving:
            raise PluginError("\n\n".join([f"The book has {len(messages)} error(s).", *messages]))
        for message in messages:
            logger.error(message)

    def get_template_globals(self, files: Files) -> dict[str, Any]:
        catalog = read_catalogs(self.docs_directory, "theme").get(self.language)
        translate = self.theme_translators[self.language] = Translator(catalog)
        return {"translate": translate, **resolve_navigation(self.config, files)}

    def publish_page(self, site_page: SitePage) -> None:
        """Index the page, write its downloads, and set the `book` variable of its template."""
        url = _get_url(site_page.file)
        page = self.pages[url]
        if description := site_page.meta.get("description"):
            site_page.meta["description"] = escape(description)  # the theme does not escape it
        body = self.cache.process_body(site_page)
        self.search_indexes.setdefault(self.language, []).append(
            {
                "url": url,
                "title": site_page.title,
                "tags": list(map(str, site_page.meta.get("tags", []))),
                "boost": site_page.meta.get("search", {}).get("boost", 1),
                "sections": body.sections,
            }
        )
        site_page.meta["book"] = {
            "content": insert_wheel_link(body.html, self._get_location(url)),
            "errors": page.errors,
            "language": page.language,
            "missing_labels": page.missing_labels,
            "notebooks": [name for name in page.downloads if name.endswith(".ipynb")],
            "run": build_run_settings(
                page, self.config.extra["pyodide_url"], self.examples[page.name]
            ),
            "import_map": build_import_map(self.config.extra["editor_url"], url),
            "translate": Translator(page.catalog),
        }
        for name, text in page.downloads.items():
            write_file(text.encode(), str(Path(site_page.file.abs_dest_path).with_name(name)))
        if page.language != self.language and not page.name.startswith(ENGLISH_ONLY_DIRECTORY):
            self.untranslated.append(f"docs/{page.name}: no {self.language} twin")
        self._record_untranslated_labels(self.language, page.stem, page.missing_labels)

    def publish_error_page(self, html: str) -> None:
        """Write the 404 page into this edition's directory."""
        write_file(html.encode(), str(self._get_edition_directory(self.language) / "404.html"))

    def finish_build(self) -> None:
        """Write the search indexes, and log what is untranslated."""
        for language, index in self.search_indexes.items():
            text = json.dumps(index, ensure_ascii=False, separators=(",", ":"))
            path = self._get_edition_directory(language) / "search-index.json"
            write_file(text.encode(), str(path))
        for language, translate in self.theme_translators.items():
            self._record_untranslated_labels(language, "theme", translate.missing)
        if self.untranslated:
            translation_logger.info("Untranslated:\n%s", "\n".join(self.untranslated))
        self.runner.prune_cache()

    def _get_location(self, url: str) -> Location:
        return Location(self.config.site_url or "", url, self.wheel_path)

    def _get_edition_directory(self, language: str) -> Path:
        return Path(self.config.site_dir, "" if language == "en" else language)

    def _record_untranslated_labels(self, language: str, catalog: str, labels: set[str]) -> None:
        path = f"docs/translations/{language}/{catalog}.yml"
        self.untranslated += [f"{path}: no entry for {label!r}" for label in sorted(labels)]


def _get_url(file: File) -> str:
    return file.url.removeprefix("./")

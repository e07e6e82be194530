"""Inserts coding problems into their chapter, and into the page that lists them all."""

import posixpath
import re
from html import escape
from itertools import groupby
from textwrap import indent
from typing import override

from markdown import Markdown
from markdown.preprocessors import Preprocessor
from markdown_exec import code_block

from bookkit.labels import Translator
from bookkit.page import Page
from bookkit.problems.cells import parse_cells
from bookkit.problems.collection import INDEX_MARKER, Problem

SOURCES_HEADING = re.compile(
    r"^## (Sources and further reading|.*\{ *#sources-and-further-reading *\})", re.MULTILINE
)
TITLE = re.compile(r"^# (.+?)(?: *\{ *#[\w-]+ *\})?$", re.MULTILINE)
BUTTONS = [("run", "Run tests", ""), ("stop", "Stop", " hidden"), ("edit", "Edit", "")]
BUTTONS += [("restore", "Restore", " hidden"), ("copy", "Copy", "")]


def read_title(page: Page, chapter: str) -> str:
    """The title of `chapter` in the language of `page`."""
    english = page.docs_directory / chapter
    twin = english.with_suffix(f".{page.language}.md")
    title = TITLE.search((twin if twin.exists() else english).read_text("utf-8-sig"))
    return title[1] if title else chapter


class ProblemPreprocessor(Preprocessor):
    def __init__(self, md: Markdown, page: Page, problems: list[Problem]) -> None:
        super().__init__(md)
        self.page, self.problems = page, problems
        self.translate = Translator(page.catalog, page.missing_labels)

    @override
    def run(self, lines: list[str]) -> list[str]:
        if not self.problems:
            return lines
        text = "\n".join(lines)
        if INDEX_MARKER in text:
            before, _, after = text.partition(INDEX_MARKER)
            paragraphs = self._render_index()
        else:
            position = match.start() if (match := SOURCES_HEADING.search(text)) else len(text)
            before, after = text[:position], text[position:]
            paragraphs = self._render_section()
        return "\n\n".join([before, *paragraphs, after]).split("\n")

    def _render_section(self) -> list[str]:
        paragraphs = [f"## {self.translate('Coding problems')} {{#coding-problems}}"]
        for problem in self.problems:
            title = problem.get_text(self.page.language)["title"]
            paragraphs += [
                self._stash_html(f'<section class="problem" data-id="{problem.id}"><header>'),
                f"### {title} {{#problem-{problem.id}}}",
                self._stash_html(f"<p>{self._render_badges(problem)}</p></header>"),
                *self._render_body(problem),
                self._stash_html("</section>"),
            ]
        return paragraphs

    def _render_index(self) -> list[str]:
        paragraphs = []
        for chapter, problems in groupby(self.problems, lambda problem: problem.chapter):
            link = posixpath.relpath(chapter, posixpath.dirname(self.page.name) or ".")
            anchor = posixpath.basename(chapter).removesuffix(".md")
            paragraphs.append(f"## [{read_title(self.page, chapter)}]({link}) {{#{anchor}}}")
            for problem in problems:
                title = escape(problem.get_text(self.page.language)["title"])
                paragraphs += [
                    self._stash_html(
                        f'<details class="problem" id="problem-{problem.id}" '
                        f'data-id="{problem.id}"><summary>'
                        f"<span>{title}</span> {self._render_badges(problem)}</summary>"
                    ),
                    *self._render_body(problem),
                    self._stash_html("</details>"),
                ]
        return paragraphs

    def _render_badges(self, problem: Problem) -> str:
        return (
            f'<span class="difficulty {problem.difficulty}">'
            f"{self.translate(problem.difficulty.title())}</span> "
            f'<span class="solved" hidden>✓ {self.translate("Solved")}</span>'
        )

    def _render_body(self, problem: Problem) -> list[str]:
        text, cells = problem.get_text(self.page.language), parse_cells(problem.source)
        if self.page.language not in problem.texts:
            self.page.missing_labels.add(text["title"])
        buttons = "".join(
            f'<button name="{name}"{attributes}>{self.translate(label)}</button>'
            for name, label, attributes in BUTTONS
        )
        solution = f"{code_block('python', cells.solutions[0])}\n\n{text['explanation'].strip()}"
        return [
            text["statement"].strip(),
            self._stash_html('<section class="attempt">'),
            code_block("python", cells.starter),
            self._stash_html(
                f'<div class="run-bar">{buttons}<span role="status"></span></div>'
                f'<div class="output"></div></section>'
            ),
            f'??? hint "{self.translate("Hint")}"\n{indent(text["hint"].strip(), "    ")}',
            f'??? solution "{self.translate("Solution")}"\n{indent(solution, "    ")}',
        ]

    def _stash_html(self, html: str) -> str:
        return self.md.htmlStash.store(html)

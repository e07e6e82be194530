"""Forwards MkDocs events to bookkit."""

import gc
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from jinja2 import Environment
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.utils import clean_directory
from mkdocs.utils.templates import TemplateContext

from bookkit.build import Build
from bookkit.conversion import ConversionCache
from bookkit.templates import create_environment

AFTER_PLUGINS = -200  # the lowest priority of any plugin is -100

is_serving = is_dirty = False
conversion_cache = ConversionCache()
current_config: MkDocsConfig | None = None
build: Build


def on_startup(command: str, dirty: bool) -> None:
    global is_serving, is_dirty
    is_serving, is_dirty = command == "serve", dirty


def on_config(config: MkDocsConfig) -> None:
    global build, current_config
    if config is not current_config:  # all languages of a build share one config object
        current_config, build = config, Build(config, conversion_cache, is_serving=is_serving)
        # Not in mkdocs.yml: MkDocs imports the extensions listed there before docs/ is on sys.path.
        config.markdown_extensions.append(build.extension)  # type: ignore[arg-type]
        config.theme.get_env = lambda: create_environment(config.theme)  # type: ignore[method-assign]


def on_pre_build(config: MkDocsConfig) -> None:
    # MkDocs is about to delete the previous site, which can take a third of a rebuild's time.
    if is_serving and not is_dirty and not _is_nested_build(config):
        site_directory = Path(config.site_dir)
        trash = TemporaryDirectory(dir=site_directory.parent)
        for path in list(site_directory.iterdir()):
            path.move_into(trash.name)
        Thread(target=trash.cleanup).start()


@event_priority(AFTER_PLUGINS)
def on_files(files: Files, config: MkDocsConfig) -> None:
    build.submit_pages(files)
    if not _is_nested_build(config):
        build.write_shared_assets()  # while the pages run


def on_pre_page(page: Page, config: MkDocsConfig, files: Files) -> None:
    # No MkDocs event can replace a conversion with a cached one.
    page.render = lambda config, files: build.convert_page(page, files)  # type: ignore[method-assign]


def on_env(env: Environment, config: MkDocsConfig, files: Files) -> None:
    build.report_errors()
    env.globals.update(build.get_template_globals(files))


def on_page_context(
    context: TemplateContext, page: Page, config: MkDocsConfig, nav: Navigation
) -> None:
    build.publish_page(page)


def on_post_template(output: str, template_name: str, config: MkDocsConfig) -> str:
    if template_name == "404.html" and build.language != "en":
        build.publish_error_page(output)
        return ""  # MkDocs skips empty output, so the English page at the root is kept
    return output


@event_priority(AFTER_PLUGINS)
def on_post_build(config: MkDocsConfig) -> None:
    if not _is_nested_build(config):
        build.finish_build()


def on_serve(server: LiveReloadServer, config: MkDocsConfig, builder: object) -> None:
    build.runner.start_server(build.pages.values())
    gc.freeze()  # a full collection of the first build's objects would delay a rebuild


def on_build_error(error: Exception) -> None:
    if current_config and not is_serving:
        build.runner.cancel_pending()
        clean_directory(current_config.site_dir)  # a partial site must not be published


def _is_nested_build(config: MkDocsConfig) -> bool:
    """The i18n plugin builds the other languages inside the first language's post_build event."""
    return getattr(config.plugins.get("i18n"), "building", False)

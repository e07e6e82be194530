"""Renders matplotlib figures as minified SVG that can be inlined beside other figures."""

import io
import re
from functools import cache

from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from bookkit.errors import PageError
from bookkit.render.palette import HEX_COLOR, THEME_COLORS

POINTS_PER_INCH = 72
RASTER_DPI = 160
MAX_SVG_LENGTH = 120_000  # characters
MIN_FONT_SIZE = 11  # points; a figure 5.2 inches wide has one pixel per point on a phone
# Each has the advance width of DejaVu Sans Mono, with which matplotlib lays the text out.
MONOSPACE_FONTS = "Menlo, 'Liberation Mono', 'Courier New', monospace"

# matplotlib measures text again for each renderer, and every drawing and slider state has its own.
_measure_text = cache(text_to_path.get_text_width_height_descent)
RendererSVG.get_text_width_height_descent = (  # type: ignore[method-assign]
    lambda self, s, prop, ismath: _measure_text(s, prop.copy(), ismath)
)


def render_figure(figure: Figure) -> str:
    _enforce_min_font_size(figure)
    buffer = io.StringIO()
    # Not savefig, which draws the figure twice: once for its layout.
    figure.set_dpi(RASTER_DPI)
    figure.canvas.print_svg(buffer)  # type: ignore[attr-defined]
    body = _minify_svg(buffer.getvalue())
    if len(body) > MAX_SVG_LENGTH:
        raise PageError(
            f"produces {len(body):,} characters of SVG; draw less or set rasterized=True"
        )
    width, height = figure.get_size_inches() * POINTS_PER_INCH
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height:g}" '
        f'stroke-linejoin="round" font-family="system-ui, sans-serif">{body}</svg>'
    )


def render_artist(artist: Artist, figure: Figure) -> str:
    """Render one line, patch, collection or label, in the coordinates of the figure's own SVG."""
    buffer = io.StringIO()
    _enforce_min_font_size(artist)
    figure.set_dpi(POINTS_PER_INCH)
    width, height = figure.get_size_inches() * POINTS_PER_INCH
    renderer = RendererSVG(width, height, buffer)  # type: ignore[no-untyped-call]
    artist.draw(renderer)
    renderer.finalize()  # type: ignore[no-untyped-call]
    return _minify_svg(buffer.getvalue())


def _enforce_min_font_size(artist: Artist) -> None:
    for text in artist.findobj(Text):
        text.set_fontsize(max(float(text.get_fontsize()), MIN_FONT_SIZE))


def _replace_font(declaration: re.Match[str]) -> str:
    """Text inherits the page's font, unless it is monospace."""
    return f"font-family: {MONOSPACE_FONTS}; " if "monospace" in declaration[0] else ""


def _minify_svg(document: str) -> str:
    svg = document.partition("</metadata>")[2].rpartition("</svg>")[0]
    # Inline, a <style> would restyle the whole page, and group ids would repeat.
    svg = re.sub(r"<defs>\s*<style.*?</defs>|<!--.*?-->", "", svg, flags=re.DOTALL)
    svg = re.sub(r'(?<=<g) id="[^"]*"|(?<=<image) id="[^"]*"', "", svg)
    svg = re.sub(r"font-family: [^;\"]*;? ?", _replace_font, svg).replace("xlink:href", "href")
    svg = re.sub(r' (?:d|x|y)="[^"]*"', _round_coordinates, svg)
    if unknown_colors := set(HEX_COLOR.findall(svg)) - THEME_COLORS.keys():
        raise PageError(
            f"uses {', '.join(sorted(unknown_colors))}, which cannot follow the theme; "
            "use C0 to C4, black, gray or white, with alpha for tints"
        )
    return re.sub(r"\s+", " ", re.sub(r">\s*\n\s*<", "><", svg)).strip()


def _round_coordinates(attribute: re.Match[str]) -> str:
    return re.sub(r"-?\d+\.\d+", lambda number: f"{round(float(number[0]), 2):g}", attribute[0])

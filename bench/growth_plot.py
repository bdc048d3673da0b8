"""Draws time against size as SVG, with one panel for each series and logarithmic axes."""
import math
from collections.abc import Iterator

from measuring import Row
from problems import SERIES, Problem, Series

COLUMNS = 3
PANEL_WIDTH, PANEL_HEIGHT, LEGEND_HEIGHT = 290, 230, 36
LEFT, RIGHT, TOP, BOTTOM = 56, 270, 30, 180
DECADES = range(-2, 3)
# Middle tones, which can be read on white and on black whichever theme the viewer reports.
INK, OURS, THEIRS = "#7b838d", "#2f81f7", "#d9730d"


def text(x: float, y: float, words: str, anchor: str = "middle", weight: str = "normal") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" font-weight="{weight}">{words}</text>'


def mark(x: float, y: float, colour: str, finished: bool) -> str:
    return f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" stroke="{colour}" fill="{colour if finished else "none"}"/>'


def line(points: list[tuple[float, float]], colour: str) -> str:
    dashes = ' stroke-dasharray="5 4"' if colour == THEIRS else ""
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"{dashes}/>'


def height(seconds: float) -> float:
    decade = max(math.log10(seconds), DECADES[0])
    return BOTTOM - (BOTTOM - TOP) * (decade - DECADES[0]) / (len(DECADES) - 1)


def panel(series: Series, rows: dict[Problem, Row]) -> Iterator[str]:
    least, most = min(series.by_size), max(series.by_size)
    at = {size: LEFT + 10 + (RIGHT - LEFT - 20) * math.log(size / least, most / least) for size in series.by_size}
    yield text((LEFT + RIGHT) / 2, TOP - 12, series.title, weight="bold")
    yield text((LEFT + RIGHT) / 2, BOTTOM + 34, series.axis)
    for seconds in (10.0 ** decade for decade in DECADES):
        yield f'<path d="M{LEFT} {height(seconds):.1f}H{RIGHT}" stroke="{INK}" opacity="0.35"/>'
        yield text(LEFT - 6, height(seconds) + 4, f"{seconds:g} s", "end")
    yield from (text(x, BOTTOM + 18, str(size)) for size, x in at.items())
    measured = [(at[size], rows[problem]) for size, problem in series.by_size.items()]
    ours = [(x, height(row.cost.seconds), row.decided) for x, row in measured]
    theirs = [(x, height(row.abc.best.seconds), not row.abc.best.over) for x, row in measured if row.abc]
    for colour, points in ((THEIRS, theirs), (OURS, ours)):
        yield line([(x, y) for x, y, _ in points], colour)
        yield from (mark(x, y, colour, finished) for x, y, finished in points)


def plot(rows: dict[Problem, Row]) -> str:
    width, whole_height = COLUMNS * PANEL_WIDTH, LEGEND_HEIGHT + math.ceil(len(SERIES) / COLUMNS) * PANEL_HEIGHT
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {whole_height}" width="{width}" '
             f'font-family="sans-serif" font-size="13" fill="{INK}">',
             "<title>Seconds against size and depth, for orcheck and ABC</title>",
             line([(56, 14), (86, 14)], OURS), text(92, 18, "orcheck", "start"),
             line([(170, 14), (200, 14)], THEIRS), text(206, 18, "ABC, best engine for each goal", "start"),
             mark(440, 14, INK, finished=False), text(450, 18, "stopped or undecided", "start")]
    for index, series in enumerate(SERIES):
        x, y = index % COLUMNS * PANEL_WIDTH, LEGEND_HEIGHT + index // COLUMNS * PANEL_HEIGHT
        parts += [f'<g transform="translate({x} {y})">', *panel(series, rows), "</g>"]
    return "\n".join([*parts, "</svg>\n"])

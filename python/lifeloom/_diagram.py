"""A rule as an SVG picture: its groups as grids, over its text."""

from html import escape

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
PANEL = 96
GAP = 20
LINE = 17
LETTER = 8
MAX_GROUPS = 12
MAX_LINES = 24
MAX_COLUMNS = 110

Members = list[tuple[list[int], int]]


def diagram(groups: list[tuple[str, Members]], text: str) -> str:
    """Each group takes a panel, or in more dimensions a row of them, one for each layer."""
    groups = [(name, members) for name, members in groups[:MAX_GROUPS] if members]
    reach = max((abs(step) for _, members in groups for offset, _ in members for step in offset[:2]), default=1) or 1
    parts, left, right, top = [], 8, 0, 8
    for index, (name, members) in enumerate(groups):
        layers = sorted({tuple(offset[2:]) for offset, _ in members})
        for layer in layers:
            if left > 6 * (PANEL + GAP):
                left, top = 8, top + PANEL + 2 * LINE
            label = f"{name} {','.join(map(str, layer))}"
            cells = {(*offset, 0)[:2]: weight for offset, weight in members if tuple(offset[2:]) == layer}
            panel = _panel(cells, reach, COLOURS[index % len(COLOURS)], not any(layer))
            parts.append(f'<g transform="translate({left} {top})">{panel}{_text(0, PANEL + LINE, label)}</g>')
            left += max(PANEL, LETTER * len(label.strip())) + GAP
            right = max(right, left)
    top += PANEL + 2 * LINE if groups else 0
    lines = [line if len(line) <= MAX_COLUMNS else line[:MAX_COLUMNS] + "…" for line in text.splitlines()]
    lines[MAX_LINES:] = ["…"] * (len(lines) > MAX_LINES)
    parts += [_text(8, top + LINE * row, line) for row, line in enumerate(lines, 1)]
    width, height = max(right, 16 + LETTER * max(map(len, lines))), top + LINE * len(lines) + 10
    size = f'width="{width}" height="{height}"'
    style = 'font-family="monospace" font-size="13"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {style}><rect {size} fill="#fff"/>{"".join(parts)}</svg>'


def _panel(cells: dict[tuple[int, ...], int], reach: int, colour: str, has_centre: bool) -> str:
    side = PANEL / (2 * reach + 1)
    parts = [f'<circle cx="{PANEL / 2}" cy="{PANEL / 2}" r="{side / 6:.1f}"/>'] * has_centre
    for y in range(-reach, reach + 1):
        for x in range(-reach, reach + 1):
            left, top, weight = (x + reach) * side, (y + reach) * side, cells.get((x, y))
            box = f'x="{left:.1f}" y="{top:.1f}" width="{0.92 * side:.1f}" height="{0.92 * side:.1f}"'
            parts.insert(0, f'<rect {box} fill="{"#e8ecf0" if weight is None else colour}"/>')
            if weight not in (None, 1) and side > 14:
                parts.append(_text(left + 2, top + side / 2 + 4, str(weight)))
    return "".join(parts)


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(words)}</text>'

"""A small canvas for self-contained SVG, so that all the pictures escape and look alike."""

from __future__ import annotations

import unicodedata
from html import escape

from cluewise.core.display import Drawing, Spot

PAPER = "#ffffff"
INK = "#1d2433"
FAINT_INK = "#667085"
RULE = "#c9cfda"
WASH = "#f3f5f9"
ACCENT = "#1f5fbf"
WARNING = "#b42318"

FONT_SIZE = 14
_FONT = "system-ui, 'Segoe UI', Helvetica, Arial, sans-serif"
_FULL_TINT = (126, 176, 245)  # the darkest tint on which INK still reads well


def tint(share: float) -> str:
    """A fill from white at 0 to blue at 1. Print the figure too: colour is never the only sign."""
    return "#" + "".join(f"{round(255 + (full - 255) * share):02x}" for full in _FULL_TINT)


def text_width(text: str, size: float = FONT_SIZE) -> float:
    """A generous guess at the width: the viewer's font is not known."""
    return size * sum(_letter_width(letter) for letter in text)


def _letter_width(letter: str) -> float:
    if letter in "mwMW%@" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in " fijlrtI.,:;'!|()-":
        return 0.42
    return 0.76 if letter.isupper() else 0.65


class Canvas:
    """Shapes in the order drawn. Keywords are SVG attributes, with `_` for `-`."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._shapes: list[str] = []
        self.spots: list[Spot] = []

    def shape(self, name: str, content: str = "", **attributes: str | float) -> None:
        """Any element. The content and the attributes are escaped."""
        written = "".join(
            f' {key.replace("_", "-")}="{_written(value)}"' for key, value in attributes.items()
        )
        ending = f">{escape(content)}</{name}>" if content else "/>"
        self._shapes.append(f"<{name}{written}{ending}")

    def text(self, x: float, y: float, text: str, **attributes: str | float) -> None:
        """One line, with its middle at height `y`."""
        self.shape("text", text, **{"x": x, "y": y, "dy": "0.35em", **attributes})

    def rect(
        self, x: float, y: float, width: float, height: float, **attributes: str | float
    ) -> None:
        box = {"x": x, "y": y, "width": width, "height": height}
        self.shape("rect", "", **{**box, "fill": "none", **attributes})

    def line(self, *points: tuple[float, float], **attributes: str | float) -> None:
        """A line through the points."""
        corners = " ".join(f"{_written(x)},{_written(y)}" for x, y in points)
        self.shape(
            "polyline", "", **{"points": corners, "fill": "none", "stroke": INK, **attributes}
        )

    def drawing(self, width: float, height: float) -> Drawing:
        """The finished picture, on white so that it also reads on a dark page."""
        wide, high = _written(width), _written(height)
        lines = [
            f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{wide}" height="{high}" '
            f'viewBox="0 0 {wide} {high}" font-family="{_FONT}" font-size="{FONT_SIZE}" '
            f'fill="{INK}">',
            f"<title>{escape(self._title)}</title>",
            f'<rect width="{wide}" height="{high}" fill="{PAPER}"/>',
            *self._shapes,
            "</svg>\n",
        ]
        return Drawing("\n".join(lines), width, height, tuple(self.spots))


def _written(value: str | float) -> str:
    return escape(value) if isinstance(value, str) else f"{value:.2f}".rstrip("0").rstrip(".")

"""A picture of shapes, with the answer's words under it."""

from collections.abc import Sequence
from textwrap import wrap

from fourfold.formats.svg import INK, MARGIN, PAPER, as_text, document

LEAST_WIDTH, LETTER_WIDTH, LINE_HEIGHT = 192, 8.5, 21


def with_words(width: int, height: int, words: Sequence[str], parts: Sequence[str]) -> str:
    """A whole SVG file on paper. The first sentence is bold, and each is wrapped to fit."""
    width, lines = max(width, LEAST_WIDTH), []
    height += MARGIN
    for index, sentence in enumerate(words):
        spans = []
        for line in wrap(sentence, int(width / LETTER_WIDTH), break_on_hyphens=False):
            height += LINE_HEIGHT
            spans.append(f'<tspan x="0" y="{height - 5}">{as_text(line)}</tspan>')
        lines.append(f'<text font-weight="{400 if index else 700}">{" ".join(spans)}</text>')
    size = f'width="{width + 2 * MARGIN}" height="{height + 2 * MARGIN}"'
    paper = f'<rect x="{-MARGIN}" y="{-MARGIN}" {size} fill="{PAPER}"/>'
    text = f'<g font-family="sans-serif" font-size="14" fill="{INK}">{"".join(lines)}</g>'
    return document(width, height, " ".join(words), [paper, *parts, text])

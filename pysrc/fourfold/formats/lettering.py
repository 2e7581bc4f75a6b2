"""How much room text takes in Helvetica or Arial, in multiples of its size."""

import unicodedata

WIDTHS = {
    **dict.fromkeys("ijl'’", 0.23),
    **dict.fromkeys("ftI .,:;/!", 0.28),
    **dict.fromkeys("r-()", 0.34),
    **dict.fromkeys("cksvxyzJ", 0.5),
    **dict.fromkeys("mwM%", 0.84),
    **dict.fromkeys("W@—ÆŒæœЖШЩЮ", 1.0),
}


def width_of(text: str) -> float:
    """A close guess, since only the viewer has the font.

    >>> width_of("Iowa") == width_of("Iówa") < width_of("東京都")
    True
    """
    return sum(map(_width, unicodedata.normalize("NFD", text)))


def _width(character: str) -> float:
    if unicodedata.combining(character):
        return 0
    if unicodedata.east_asian_width(character) in "WF":
        return 1
    usual = 0.73 if character.isupper() else 0.56 if character.isascii() else 0.62
    return WIDTHS.get(character, usual)


def in_two(text: str) -> tuple[str, ...]:
    """The narrowest way to set a text on two lines. A single word stays whole.

    >>> in_two("District of Columbia"), in_two("Guinea-Bissau"), in_two("Ohio")
    (('District of', 'Columbia'), ('Guinea-', 'Bissau'), ('Ohio',))
    """
    breaks = [at + 1 for at in range(1, len(text) - 1) if text[at] in " -"]
    ways = [(text,), *((text[:at].rstrip(), text[at:]) for at in breaks)]
    return min(ways, key=lambda lines: max(map(width_of, lines)))


def wrapped(text: str, width: float) -> list[str]:
    """A paragraph in lines of at most this width, but for longer words."""
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines

"""Small DXF files for the tests."""


def line(x1, y1, x2, y2, layer="WALLS"):
    return ["LINE", (8, layer), (10, x1), (20, y1), (11, x2), (21, y2)]


def text(words, x, y, layer="NOTES", height=2):
    return ["TEXT", (8, layer), (10, x), (20, y), (40, height), (1, words)]


def on_paper(entity):
    return [entity[0], (67, 1), *entity[1:]]


def drawing(*entities):
    """The entities get the handles 100, 101 and so on."""
    tags = [(0, "SECTION"), (2, "HEADER"), (9, "$ACADVER"), (1, "AC1009"), (9, "$HANDSEED"), (5, "FFFFF")]
    tags += [(0, "ENDSEC"), (0, "SECTION"), (2, "ENTITIES")]
    for handle, (kind, *rest) in enumerate(entities, 0x100):
        tags += [(0, kind), (5, f"{handle:X}"), *rest]
    tags += [(0, "ENDSEC"), (0, "EOF")]
    return "".join(f"{code:>3}\n{value}\n" for code, value in tags).encode()


def crossed(words, x=0, y=0):
    """A text, and a short line that slants through it."""
    return [text(words, x + 10, y + 10), line(x + 9, y + 6, x + 13, y + 16)]


def crowded():
    return drawing(*crossed("Pump room"), text("Alone", 10, 60), line(0, 0, 100, 0, "SIDE"))

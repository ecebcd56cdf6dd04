"""Random damage to the text of a file."""

PIECES = [
    *"\t\n\r ,;|\"'’>-=+#$\\∅*():/<&_~0\u0301\u00ad\u0130ß",
    "\n\n",
    "\\tx ",
    "\\v 1 ",
    "1-2",
    "9" * 30,
    "word",
    "# ",
    " @@",
]


def mutate(text, chance):
    for _ in range(chance.choice([1, 1, 2, 5])):
        start = chance.randint(0, len(text))
        end = min(len(text), start + chance.choice([0, 1, 3, 20, 200]))
        lines = text.split("\n")
        line = chance.randrange(len(lines))
        text = chance.choice(
            [
                text[:start] + chance.choice(PIECES) + text[start:],
                text[:start] + chance.choice(PIECES) + text[end:],
                text[:start] + text[end:],
                text[:end] + text[start:],
                text[:end],
                "\n".join(lines[:line] + lines[line + 1 :]),
                "\n".join([*lines[:line], chance.choice(lines), *lines[line:]]),
            ]
        )
    return text

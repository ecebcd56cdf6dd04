"""The usual letter keys of each script's phone keyboards, and which of them touch."""

LAYOUTS = (
    ("qwertyuiop", "asdfghjkl", "zxcvbnm"),
    ("йцукенгшщзх", "фывапролджэ", "ячсмитьбю"),
    ("ςερτυθιοπ", "ασδφγηξκλ", "ζχψωβνμ"),
    ("ქწერტყუიოპ", "ასდფგჰჯკლ", "ზხცვბნმ"),
    ("קראטוןםפ", "שדגכעיחלךף", "זסבהנמצתץ"),
    ("ضصثقفغعهخحج", "شسيبلاتنمكط", "ذءؤرىةوزظد"),
)

# Each row lies half a key further along than the one above it.
_AROUND = ((0, -1), (0, 1), (-1, 0), (-1, 1), (1, -1), (1, 0))

NEIGHBOURS = {
    key: "".join(
        rows[row + down][column + along]
        for down, along in _AROUND
        if 0 <= row + down < len(rows) and 0 <= column + along < len(rows[row + down])
    )
    for rows in LAYOUTS
    for row, keys in enumerate(rows)
    for column, key in enumerate(keys)
}


def neighbours(letter: str) -> str:
    """The keys around a letter's own. There are none if no layout has it."""
    return NEIGHBOURS.get(letter, "")

"""How large input may be. Each limit is far above real use, and is checked before the work that it bounds."""

from morphkey.base.errors import InputError

MAX_FILE_BYTES = 200_000_000
"""Also for what an archive unpacks to. It holds MAX_CHARACTERS in any encoding."""
MAX_FILES = 100_000
MAX_CHARACTERS = 50_000_000
MAX_LINES = 3_000_000
MAX_LINE_CHARACTERS = 5_000_000
MAX_XML_TAGS = 5_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 1000
MAX_VERSE_CHARACTERS = 200_000
MAX_TIER_DEPTH = 50
MAX_COUNT = 10**12
# Aligning takes time in proportion to the square of this.
MAX_ALIGNED_CHARACTERS = 120


def refuse_too_much(subject: str, characters: int, lines: int, source: str) -> None:
    """The same limits hold for one file as it is saved, and for the text that all the files of a job give."""
    for size, most, unit in ((characters, MAX_CHARACTERS, "characters"), (lines, MAX_LINES, "lines")):
        if size > most:
            problem = f"{subject} has {size:,} {unit}, and morphkey reads {most:,} at most."
            raise InputError(problem, "Give the part that is most like what people will type.", source)

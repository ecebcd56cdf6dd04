"""How large input may be. Each limit is far above real use, and is checked before the work that it bounds."""

from typing import NamedTuple

from morphkey.base.errors import InputError

MAX_FILE_BYTES = 500_000_000
"""Also for what an archive unpacks to."""
MAX_FILES = 100_000
MAX_LINE_CHARACTERS = 5_000_000
MAX_XML_TAGS = 25_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_PAGES = 20_000
MAX_MARKDOWN_CHARACTERS = 20_000_000
MAX_COLUMNS = 1000
MAX_VERSE_CHARACTERS = 200_000
MAX_TIER_DEPTH = 50
MAX_COUNT = 10**12
# Aligning takes time in proportion to the square of this.
MAX_ALIGNED_CHARACTERS = 120


class TextLimit(NamedTuple):
    """How much text all the files of a job may give."""

    characters: int
    lines: int

    def check(self, subject: str, characters: int, lines: int, source: str) -> None:
        for size, most, unit in ((characters, self.characters, "characters"), (lines, self.lines, "lines")):
            if size > most:
                problem = f"{subject} has {size:,} {unit}, and the limit for this job is {most:,}."
                raise InputError(problem, "Give the part that is most like what people will type.", source)


ANY_JOB = TextLimit(MAX_FILE_BYTES, 50_000_000)
KEYBOARD = TextLimit(50_000_000, 3_000_000)

"""How large input may be. Each limit is far above real use, and is checked before the work that it bounds."""

MAX_FILE_BYTES = 500_000_000
MAX_INFLATED_BYTES = 500_000_000
MAX_LINE_CHARACTERS = 5_000_000
MAX_SHEET_CELLS = 20_000_000
MAX_COLUMNS = 1000
MAX_VERSE_CHARACTERS = 200_000
MAX_TIER_DEPTH = 50
MAX_COUNT = 10**12
# Aligning takes time in proportion to the square of this.
MAX_ALIGNED_CHARACTERS = 120

"""The files that morphkey writes to be read again."""

from morphkey.base.kinds import SHEET, Kind

REVIEW_SHEET_NAME = "Words to check"
REVIEW_COMMENT = b"morphkey review sheet"
"""The comment of the workbook's zip archive. A program that saves the workbook drops it."""

REVIEW = Kind(
    "review sheet",
    SHEET + rb'"word","morphs","count","example"\r\n|PK.*%b\Z' % REVIEW_COMMENT,
    is_editable=True,
    is_for_correcting=True,
)
NEVER_LIST = Kind(
    "never list", rb"(?:\xef\xbb\xbf)?# morphkey: never suggest these", is_editable=True, is_derived=False
)
CONVERTED = Kind("converted text", is_editable=True, is_derived=False)
EXAMPLE = Kind("sample corpus", is_editable=True, is_derived=False)

"""The files that the exports write."""

from morphkey.base.kinds import Kind

WORD_LIST_COMMENT = "# A word list exported by morphkey"

KEYBOARD_PAGE = Kind("keyboard page", rb"<!doctype html>.*default-src &#39;none&#39;; script-src &#39;sha256-")
GUIDE = Kind("guide to installing", rb'\s*<!doctype html>.{0,300}<meta name="generator" content="morphkey guide">')
# The archive opens with its manifest, dated 1 January 1980.
KEYMAN_PACKAGE = Kind("Keyman package", rb"PK\x03\x04.{6}\x00\x00\x21\x00.{16}kmp\.json")
JAVASCRIPT = Kind("JavaScript module", rb"var morphkey = ")
WORD_LIST = Kind(
    "word list",
    rb"%b|dictionary=(?:morphkey-|main:[^\n]*,date=0,version=18\n)" % WORD_LIST_COMMENT.encode(),
    is_editable=True,
)
KEYMAN_SOURCE = Kind("Keyman source file", is_editable=True)
TOKENIZER = Kind("tokenizer file", is_editable=True)
LABELS = Kind("labels file", is_editable=True)

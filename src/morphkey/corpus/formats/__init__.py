"""One reader for each format. `corpus/detection.py` chooses among them, unless the user has named one."""

READERS = {
    "text": "plain:read_text",
    "csv": "plain:read_csv",
    "tsv": "plain:read_tsv",
    "glossary": "plain:read_glossary",
    "chat": "plain:read_chat",
    "json": "json_chats:read",
    "zip": "archives:read",
    "docx": "archives:read",
    "xlsx": "archives:read",
    "odt": "archives:read",
    "ods": "archives:read",
    "xls": "workbook:read_xls",
    "html": "web_page:read",
    "markdown": "web_page:read_markdown",
    "pdf": "pdf:read",
    "hunspell": "word_lists:read_hunspell",
    "combined": "word_lists:read_combined",
    "toolbox": "toolbox:read",
    "usfm": "usfm:read",
    "conllu": "treebank:read",
    "cldf": "cldf:read",
    "xml": "markup:read",
}
"""Each format's name, and the module and function that read it."""

OTHER_NAMES = {
    "txt": "text",
    "plain": "text",
    "wordlist": "text",
    "md": "markdown",
    "htm": "html",
    "bloom": "html",
    "dic": "hunspell",
    **dict.fromkeys(("srt", "vtt", "captions"), "chat"),
    **dict.fromkeys(("elan", "eaf", "flex", "flextext", "lift", "usx", "paratext"), "xml"),
}

"""The files of results that morphkey writes."""

from morphkey.base.kinds import SHEET, Kind

_PAGE = rb"<!doctype html>.*default-src 'none'.*<title>"

REPORT = Kind("build report", _PAGE + rb"Your keyboard model<")
COMPARISON = Kind("comparison page", _PAGE + rb"Segmenters compared<")
LEXICON = Kind("lexicon", SHEET + rb'"morph","role","words","occurrences","seed","examples"\r\n', is_editable=True)
TRIAL_SHEET = Kind("trial sheet", SHEET + rb'"participant","run","condition","turn",', is_editable=True)
SEGMENTED = Kind("segmented text", is_editable=True)
STUDY = Kind(
    "study result",
    _PAGE + rb"Morphs or statistical pieces|model,(?:fold|percent),(?:word_perplexity|cpc),"
    rb"|## Table 1: Sizes of the data[.\n]|% Needs \\usepackage\{booktabs,graphicx\}, and XeLaTeX",
    is_editable=True,
)

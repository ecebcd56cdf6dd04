"""Predictive text that offers word parts, for languages whose words are too many to list."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Type checkers read the names here. At run time each is imported on first use, so that `--help` stays quick.
if TYPE_CHECKING:
    from morphkey.building import build as build
    from morphkey.comparing import compare as compare
    from morphkey.corpus.options import ReadOptions as ReadOptions
    from morphkey.corpus.published import download_corpus as download_corpus
    from morphkey.corpus.sources import Text as Text
    from morphkey.corpus.writing import convert as convert
    from morphkey.errors import InputError as InputError
    from morphkey.evaluate.trials import analyse_trial as analyse_trial
    from morphkey.evaluating import evaluate_model as evaluate_model
    from morphkey.example import demo as demo
    from morphkey.example import demo_files as demo_files
    from morphkey.export.javascript import export_js as export_js
    from morphkey.export.keyman import export_keyman as export_keyman
    from morphkey.export.web.page import export_web as export_web
    from morphkey.export.web.page import try_model as try_model
    from morphkey.export.web.plan import Trial as Trial
    from morphkey.export.wordlist import export_wordlist as export_wordlist
    from morphkey.inspecting import inspect as inspect
    from morphkey.inspecting import inspect_model as inspect_model
    from morphkey.keyboard.session import Session as Session
    from morphkey.keyboard.suggestion import Suggestion as Suggestion
    from morphkey.lexicons import lexicon as lexicon
    from morphkey.lexicons import lexicon_sheet as lexicon_sheet
    from morphkey.model import Model as Model
    from morphkey.model import load as load
    from morphkey.protocol import answer_requests as answer_requests
    from morphkey.reviewing import review as review
    from morphkey.reviewing import write_review_sheet as write_review_sheet
    from morphkey.segmenting import segment_text as segment_text
    from morphkey.studying import run_study as run_study
    from morphkey.text.segmentation import Segmentation as Segmentation
    from morphkey.training import train_segmenter as train_segmenter

_HOMES = {
    "InputError": "errors",
    "Model": "model",
    "ReadOptions": "corpus.options",
    "Segmentation": "text.segmentation",
    "Session": "keyboard.session",
    "Suggestion": "keyboard.suggestion",
    "Text": "corpus.sources",
    "Trial": "export.web.plan",
    "analyse_trial": "evaluate.trials",
    "answer_requests": "protocol",
    "build": "building",
    "compare": "comparing",
    "convert": "corpus.writing",
    "demo": "example",
    "demo_files": "example",
    "download_corpus": "corpus.published",
    "evaluate_model": "evaluating",
    "export_js": "export.javascript",
    "export_keyman": "export.keyman",
    "export_web": "export.web.page",
    "export_wordlist": "export.wordlist",
    "inspect": "inspecting",
    "inspect_model": "inspecting",
    "lexicon": "lexicons",
    "lexicon_sheet": "lexicons",
    "load": "model",
    "review": "reviewing",
    "run_study": "studying",
    "segment_text": "segmenting",
    "train_segmenter": "training",
    "try_model": "export.web.page",
    "write_review_sheet": "reviewing",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'morphkey' has no attribute {name!r}")
    return getattr(import_module(f"morphkey.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]

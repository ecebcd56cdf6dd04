"""Predictive text that offers word parts, for languages whose words are too many to list."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

# Type checkers read the names here. At run time each is imported on first use, so that `--help` stays quick.
if TYPE_CHECKING:
    from morphkey.base.errors import InputError as InputError
    from morphkey.corpus.options import ReadOptions as ReadOptions
    from morphkey.corpus.published import download_corpus as download_corpus
    from morphkey.corpus.sources import Text as Text
    from morphkey.corpus.writing import convert as convert
    from morphkey.export.javascript import export_js as export_js
    from morphkey.export.keyman import export_keyman as export_keyman
    from morphkey.export.web.page import export_web as export_web
    from morphkey.export.web.page import try_model as try_model
    from morphkey.export.wordlist import export_wordlist as export_wordlist
    from morphkey.keyboard.session.protocol import answer_requests as answer_requests
    from morphkey.keyboard.session.session import Session as Session
    from morphkey.keyboard.suggestion import Suggestion as Suggestion
    from morphkey.model import Model as Model
    from morphkey.model import load as load
    from morphkey.text.segmentation import Segmentation as Segmentation
    from morphkey.trial.measures import analyse_trial as analyse_trial
    from morphkey.trial.plan import Trial as Trial
    from morphkey.workflows.build import build as build
    from morphkey.workflows.compare import compare as compare
    from morphkey.workflows.demo import demo as demo
    from morphkey.workflows.demo import demo_files as demo_files
    from morphkey.workflows.evaluate import evaluate_model as evaluate_model
    from morphkey.workflows.inspect import inspect as inspect
    from morphkey.workflows.inspect import inspect_model as inspect_model
    from morphkey.workflows.lexicon import lexicon as lexicon
    from morphkey.workflows.lexicon import lexicon_sheet as lexicon_sheet
    from morphkey.workflows.review import review as review
    from morphkey.workflows.review import write_review_sheet as write_review_sheet
    from morphkey.workflows.segment import segment_text as segment_text
    from morphkey.workflows.study import run_study as run_study
    from morphkey.workflows.train_segmenter import train_segmenter as train_segmenter

_HOMES = {
    "InputError": "base.errors",
    "Model": "model",
    "ReadOptions": "corpus.options",
    "Segmentation": "text.segmentation",
    "Session": "keyboard.session.session",
    "Suggestion": "keyboard.suggestion",
    "Text": "corpus.sources",
    "Trial": "trial.plan",
    "analyse_trial": "trial.measures",
    "answer_requests": "keyboard.session.protocol",
    "build": "workflows.build",
    "compare": "workflows.compare",
    "convert": "corpus.writing",
    "demo": "workflows.demo",
    "demo_files": "workflows.demo",
    "download_corpus": "corpus.published",
    "evaluate_model": "workflows.evaluate",
    "export_js": "export.javascript",
    "export_keyman": "export.keyman",
    "export_web": "export.web.page",
    "export_wordlist": "export.wordlist",
    "inspect": "workflows.inspect",
    "inspect_model": "workflows.inspect",
    "lexicon": "workflows.lexicon",
    "lexicon_sheet": "workflows.lexicon",
    "load": "model",
    "review": "workflows.review",
    "run_study": "workflows.study",
    "segment_text": "workflows.segment",
    "train_segmenter": "workflows.train_segmenter",
    "try_model": "export.web.page",
    "write_review_sheet": "workflows.review",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'morphkey' has no attribute {name!r}")
    return getattr(import_module(f"morphkey.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*globals(), *_HOMES]

"""The command that scores a model."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

import morphkey
from morphkey.cli import options
from morphkey.cli.display import progress_display
from morphkey.cli.options import argument, option

if TYPE_CHECKING:
    from morphkey.evaluate.boundaries import BoundaryScores
    from morphkey.evaluate.keystrokes import KeystrokeScores, Savings
    from morphkey.evaluate.significance import Interval


def evaluate(
    model: options.ModelFile,
    /,
    *test: Annotated[Path, argument("TEST", "Text or gold that the model was not built from.", required=True)],
    learn: Annotated[bool, Parameter("--learn", help="Learn each sentence once it is typed.")] = False,
    overlook: Annotated[float, option("CHANCE", "The chance of missing a useful suggestion.", least=0, most=1)] = 0.0,
    show: Annotated[int, option("N", "Print this many sentences with each tap marked.", least=0)] = 0,
    as_json: options.AsJson = False,
    reading: options.FileReading = options.FileReading(),
) -> None:
    """Count the keystrokes saved, beside a word list.

    It also scores the cuts if TEST is gold.
    """
    loaded = morphkey.load(model)
    with progress_display() as progress:
        result = morphkey.evaluate_model(
            loaded, test, learn=learn, overlook=overlook, reading=reading.chosen(), progress=progress
        )
    marked = (
        [sentence.marked() for sentence in result.keystrokes.keyboard.sentences[:show]] if result.keystrokes else []
    )
    if as_json:
        print(json.dumps(result.as_json() | ({"sentences": marked} if marked else {}), ensure_ascii=False))
        return
    if result.keystrokes:
        _print_keystrokes(result.keystrokes)
    if result.boundaries:
        _print_boundaries(result.boundaries)
    if marked:
        print("Each [bracket] is one tap:", *marked, sep="\n  ")


def _print_keystrokes(scores: "KeystrokeScores") -> None:
    def column(savings: "Savings") -> list[str]:
        shares = (savings.on_seen_words, savings.on_unseen_words, savings.useful_of_shown)
        return [
            _with_interval(savings.saved),
            f"{savings.clicks_per_character:.3f}",
            *("-" if share is None else f"{share:.1f}" for share in shares),
            f"{savings.word_part_taps:,}",
            "-" if savings.on_boundary is None else f"{savings.on_boundary:.1f}",
        ]

    labels = (
        "Keystrokes saved, % (95% interval)",
        "Clicks a character",
        "Saved on seen words, %",
        "Saved on unseen words, %",
        "Suggestions that were right, %",
        "Word parts tapped",
        "Of those, on a gold boundary, %",
    )
    print(f"Typed {scores.characters:,} characters; {scores.unseen_percent:.1f}% of the words are unseen.\n")
    print(f"{'':<36}{'morphkey':<22}word list")
    for label, ours, theirs in zip(labels, column(scores.keyboard), column(scores.word_list), strict=True):
        print(f"{label:<36}{ours:<22}{theirs}")
    print()


def _print_boundaries(scores: "BoundaryScores") -> None:
    print(f"Cut {scores.words:,} words; {scores.words_in_training:,} of them were in the training gold.\n")
    print(f"{'':<36}{'precision':<11}{'recall':<11}F1 (95% interval)")
    for label, agreement in (
        ("Boundaries, pooled", scores.pooled),
        ("Boundaries, averaged over words", scores.averaged),
        ("Boundaries, in new words alone", scores.pooled_on_new_words),
        ("Morphs", scores.morphs),
    ):
        if agreement:
            print(f"{label:<36}{agreement.precision:<11.1f}{agreement.recall:<11.1f}{_with_interval(agreement.f1)}")
    print(f"{'Words wholly right, %':<58}{_with_interval(scores.word_accuracy)}\n")


def _with_interval(score: "Interval") -> str:
    return f"{score.value:.1f} ({score.low:.1f} to {score.high:.1f})"

"""The command that scores a model."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import morphkey
from morphkey.cli import options
from morphkey.cli.display import print_table, progress_display
from morphkey.cli.options import argument, option
from morphkey.keyboard.suggestion import MOST_SLOTS, SLOTS

if TYPE_CHECKING:
    from morphkey.evaluate.boundaries import BoundaryScores
    from morphkey.evaluate.keystrokes import KeystrokeScores

_LISTED_WORDS = 10


def evaluate(
    model: options.ModelFile,
    /,
    *test: Annotated[Path, argument("TEST", "Text or gold that the model was not built from.", required=True)],
    learn: Annotated[bool, options.flag("--learn", "Learn each sentence once it is typed.")] = False,
    overlook: Annotated[float, option("CHANCE", "The chance of missing a useful suggestion.", least=0, most=1)] = 0.0,
    slips: Annotated[float, option("RATE", "The share of touches that hit a neighbouring key.", least=0, most=1)] = 0.0,
    missed_spaces: Annotated[float, option("RATE", "The share of spaces that are left out.", least=0, most=1)] = 0.0,
    slots: Annotated[int, option("N", "How many suggestions are in view.", least=1, most=MOST_SLOTS)] = SLOTS,
    speller: Annotated[Path | None, option("FILE", "A .hfstol, .zhfst or Hunspell .dic, to count non-words.")] = None,
    show: Annotated[int, option("N", "Print this many sentences with each tap marked.", least=0)] = 0,
    as_json: options.AsJson = False,
    reading: options.FileReading = options.FileReading(),
) -> None:
    """Count the keystrokes saved, beside a word list.

    It also scores the cuts, underlying forms and glosses if TEST is gold.
    """
    loaded = morphkey.load(model)
    with progress_display() as progress:
        result = morphkey.evaluate_model(
            loaded,
            test,
            learn=learn,
            overlook=overlook,
            slips=slips,
            missed_spaces=missed_spaces,
            slots=slots,
            speller=speller,
            reading=reading.chosen(),
            progress=progress,
        )
    typed = result.keystrokes.keyboard.sentences if result.keystrokes else []
    marked = [sentence.marked() for sentence in typed[:show]]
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
    from morphkey.evaluate.keystrokes import FEWEST_WORDS
    from morphkey.report.scores import keystroke_table

    print(f"Typed {scores.characters:,} characters; {scores.unseen_percent:.1f}% of the words are unseen.\n")
    print_table(keystroke_table(scores))
    if scores.keyboard.saved.low is None:
        print(f"\nThe test is too short to say what other text would save: an interval needs {FEWEST_WORDS} words.")
    print("\nThe cost of reading a suggestion is an assumption. Only a trial with people can measure time.")
    new = scores.new_words
    print(f"\nOf the {new.shown:,} whole words shown, {new.percent:.1f}% are not in the model's text.")
    if new.non_words_percent is not None:
        print(f"The spelling checker rejects {new.non_words_percent:.2f}% of the {new.shown:,}.")
    if listed := [f"{word} ({times})" for word, times, accepted in new.doubtful if not accepted][:_LISTED_WORDS]:
        print(f"The {'rejected' if new.non_words else 'new'} words shown most:", ", ".join(listed))
    print(f"Signature: {scores.signature}\n")


def _print_boundaries(scores: "BoundaryScores") -> None:
    from morphkey.report.scores import boundary_table

    print(f"Cut {scores.words:,} words; {scores.words_in_training:,} of them were in the training gold.\n")
    print_table(boundary_table(scores))
    print()
    print(*scores.notes(), f"Signature: {scores.signature}\n", sep="\n")

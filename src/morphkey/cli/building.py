"""Commands that build a keyboard."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from cyclopts import CycloptsError, Parameter

import morphkey
from morphkey.base.kinds import MODEL
from morphkey.base.outputs import Output
from morphkey.cli import options, project
from morphkey.cli.display import print_table, progress_display, quoted
from morphkey.cli.options import option
from morphkey.workflows.rehearsal import keyboard_compiled_meanwhile

if TYPE_CHECKING:
    from morphkey.evaluate.typist import TypedSentence
    from morphkey.keyboard.varieties import VarietyFigures
    from morphkey.keyboard.withheld import Withheld
    from morphkey.model import Model


# So that a word and three suggestions fit in 80 columns.
_LONGEST_SHOWN_WORD = 12
_WORDS_SHOWN = 5


def demo(
    *,
    output: Annotated[Path | None, options.output("FILE", "Save the model, to try or export.")] = None,
    files: Annotated[Path | None, option("FOLDER", "A folder to write the example's text and gold to.")] = None,
    overwrite: options.Overwrite = False,
) -> None:
    """Show a keyboard at work on a made-up language."""
    with keyboard_compiled_meanwhile(), progress_display() as progress:
        example = morphkey.demo_files()
        if files:
            example.save(files, overwrite=overwrite)
        sentences = (line.partition("\t")[0] for line in example.test.content.splitlines())
        short = [sentence for sentence in sentences if max(map(len, sentence[:-1].split())) <= _LONGEST_SHOWN_WORD]
        model = morphkey.demo(progress, output=output, overwrite=overwrite)
        scores, estimate = morphkey.evaluate_model(model, short, progress=progress).keystrokes, model.estimate
    assert scores and estimate
    print("This language is synthetic: a small grammar made its text, and nobody speaks it.\n")
    _print_typing(model, max(scores.keyboard.sentences, key=lambda typed: len(typed.word_part_taps)))
    print(f"\nOn new sentences, in which {estimate['unseen_words_percent']:.0f}% of the words are new too:")
    print(f"  this keyboard saves {estimate['saved_percent']:.1f}% of the keystrokes")
    print(f"  a plain word list saves {estimate['word_list']['saved_percent']:.1f}%")
    print("\nFor your own language: morphkey build stories.txt -o mine.morphkey")


def _print_typing(model: "Model", sentence: "TypedSentence") -> None:
    print(f"Typing “{sentence.text.rstrip().capitalize()}”.\nA suggestion that ends in … is a word part.\n")
    session, rows = model.session(), [("word so far", "suggestions", "then")]
    for start, end, tapped in sentence.strokes:
        typed, written = sentence.text[:start].capitalize(), sentence.text.capitalize()[start:end]
        shown = " ".join(f"[{suggestion.display}]" for suggestion in session.suggest(typed))
        rows.append((typed.rpartition(" ")[2], shown, f"{'tap' if tapped else 'key'} {written.strip() or 'space'}"))
    print_table(rows, indent="  ")


def build(
    *files: options.File,
    output: Annotated[Path | None, options.output("FILE", "The file to write. A project needs none.")] = None,
    overwrite: options.Overwrite = False,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    private: options.Private = None,
    public: options.Public = None,
    typical: Annotated[list[Path] | None, option("FILE", "A text that is like what people will write.")] = None,
    second_language: Annotated[
        list[Path] | None, option("FILE", "A text or word list in another language that people also write.")
    ] = None,
    never: Annotated[
        list[Path] | None, option("FILE", "Words that must not be suggested. stem* and *ending work.")
    ] = None,
    keep: Annotated[list[Path] | None, option("FILE", "Names to keep, though few sentences have them.")] = None,
    segmenter: Annotated[str | None, option("METHOD", options.METHOD_HELP)] = None,
    new_words: Annotated[
        Literal["none", "sure", "all"] | None,
        option("WHICH", "Whole words to offer that the text lacks. The default is sure."),
    ] = None,
    offer: Annotated[
        Literal["many", "few"] | None,
        option("AMOUNT", "With few, only suggestions that are worth reading are shown. The default is many."),
    ] = None,
    speller: Annotated[
        Path | None, option("FILE", "A .hfstol, .zhfst or Hunspell .dic that new words must pass.")
    ] = None,
    attested_only: Annotated[
        bool, options.flag("--attested-only", "Offer only the text's words and their beginnings.")
    ] = False,
    size: Annotated[float | None, option("MB", "The size limit. By default 2, or 4 for a large text.")] = None,
    report: Annotated[
        bool, Parameter(negative="--no-report", help="Write MODEL.html, a page on savings, morphs and spelling.")
    ] = True,
    seed: Annotated[int | None, option("N", "The same seed gives the same result.", least=0)] = None,
    reading: options.Reading = options.Reading(),
    settings: options.Segmenting = options.Segmenting(),
) -> None:
    """Build a keyboard from texts, or from the project in this folder.

    For example: morphkey build stories.docx --affixes affixes.txt -o mine.morphkey
    """
    from morphkey.workflows.saving import report_beside

    lists = {"gold": gold, "affixes": affixes, "never": never, "keep": keep, "reading": reading.chosen()}
    lists |= {"private": private, "public": public, "typical": typical, "second_language": second_language}
    choices = {"segmenter": segmenter, "attested_only": attested_only, "size": size, "seed": seed, **vars(settings)}
    choices |= {"new_words": new_words, "offer": offer, "speller": speller}
    given: dict[str, Any] = {name: value for name, value in (lists | choices).items() if value is not None}
    if project.is_project(files, gold):
        return _build_project(output, overwrite, report, given)
    if not (files or gold or private or public or typical or output):
        raise CycloptsError(msg="Name the texts to learn from, or go to a project's folder, which has a morphkey.toml.")
    if not output:
        raise CycloptsError(msg="Say where to write the model, with -o FILE.")
    page = report_beside(output) if report else None
    with keyboard_compiled_meanwhile(), progress_display() as progress:
        model = morphkey.build(files, output=output, report=page, overwrite=overwrite, progress=progress, **given)
    _print_summary(model)
    print(f"Wrote {output}" + (f" and its report, {page}." if page else "."))
    print(f"Next: morphkey try {quoted(output)}")


def _build_project(output: Path | None, overwrite: bool, report: bool, given: dict[str, Any]) -> None:
    copy = Output(output, MODEL, given, overwrite) if output else None
    with keyboard_compiled_meanwhile(), progress_display() as progress:
        built = morphkey.build_project(report=report, progress=progress, **given)
    for path, model in built.models.items():
        _print_summary(model)
        print(f"Wrote {os.path.relpath(path)}{' and its report' if report else ''}.")
    if copy:
        first = next(iter(built.models.values()))
        first.save(copy.path, overwrite=overwrite)
        print(f"Wrote {output}.")
    if built.is_overruled:
        print("These options are not the project's, so only a copy that was written with -o FILE can be exported.")
    print("Next: morphkey try")


def _print_withheld(withheld: "Withheld") -> None:
    for each in withheld.forbidden:
        if words := each.words:
            print(f"Never: {each.entry} removed {len(words):,} word{'s' * (len(words) > 1)}: {_some(words)}")
    if unmatched := [each.entry for each in withheld.forbidden if not each.words]:
        print(f"Never: these matched nothing in the text, and are still forbidden: {', '.join(unmatched)}")
    left_out = [name for name in withheld.names if not name.kept]
    if senders := [name.written for name in left_out if name.sign == "sender"]:
        print(f"Left out as the names of those who wrote or spoke: {len(senders):,} ({_some(senders)}).")
    if rare := [name.written for name in left_out if name.sign != "sender"]:
        print(f"Left out as possible names that fewer than three sentences have: {len(rare):,} ({_some(rare)}).")
    if withheld.private:
        print(f"Left out as private words that fewer than three sentences have: {len(withheld.private):,}.")
    if left_out or withheld.private:
        print("The report lists them. To keep one, list it in a file and add --keep FILE.")


def _some(words: Sequence[str]) -> str:
    return ", ".join(words[:_WORDS_SHOWN]) + "…" * (len(words) > _WORDS_SHOWN)


def _print_summary(model: "Model") -> None:
    from morphkey.evaluate.estimate import describe_estimate

    if model.withheld:
        _print_withheld(model.withheld)
    counts = model.vocabulary.counts
    total = sum(counts.values())
    words = "1 word" if total == 1 else f"{total:,} words, {len(counts):,} of them different"
    print(f"Learned {words}, cut by the {model.method} method.")
    print(*describe_estimate(model.estimate), sep="\n")
    if len(model.varieties) > 1:
        print(f"The keyboard mixes {len(model.varieties)} kinds of text:")
        print_table([("files", "words", "saved"), *map(_variety_row, model.varieties)], indent="  ")


def _variety_row(variety: "VarietyFigures") -> tuple[str, ...]:
    note = " (typical)" if variety.is_typical else " (second language)" if variety.is_second_language else ""
    names = ", ".join(Path(source).name for source in variety.sources[:2]) + "…" * (len(variety.sources) > 2)
    return names + note, f"{variety.words:,}", "" if variety.saved is None else f"{variety.saved:.1f}%"

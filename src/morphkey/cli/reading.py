"""Commands that show and convert what is read."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import morphkey
from morphkey.base.outputs import Output
from morphkey.cli import options, project
from morphkey.cli.display import progress_display
from morphkey.corpus.kinds import CONVERTED

if TYPE_CHECKING:
    from morphkey.corpus.corpus import FileReport
    from morphkey.text.orthography import Orthography
    from morphkey.workflows.inspect import Inspection, ModelInspection


_CAPITALS = {"none": "no rule", "sentences": "at the start of each sentence", "all": "everything is in capitals"}
_SHOWN_LETTERS = 200


def inspect(
    *files: options.File,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    as_json: options.AsJson = False,
    reading: options.Reading = options.Reading(),
) -> None:
    """Show what files hold, and what looks wrong.

    It gives each file's format and counts, and the alphabet. It also describes a model.
    """
    from morphkey.workflows.inspect import is_model

    models = [morphkey.inspect_model(path) for path in files if is_model(path)]
    texts = [path for path in files if not is_model(path)]
    found = None
    if texts or gold or affixes or not models:
        with progress_display() as progress:
            found = morphkey.inspect(project.recipe_for(texts, gold, affixes, reading), progress=progress)
    if as_json:
        values = (_as_json(found) if found else {}) | {"models": list(map(asdict, models))}
        print(json.dumps(values, ensure_ascii=False))
    else:
        paragraphs = [*map(_model_lines, models), *([_corpus_lines(found)] if found else [])]
        print(*map("\n".join, paragraphs), sep="\n\n")


def convert(
    *files: options.File,
    output: options.OutputOrScreen = None,
    overwrite: options.Overwrite = False,
    gold: options.Gold = None,
    affixes: options.Affixes = None,
    words: Annotated[bool, options.flag("--words", "Write only the analysed words, one a line.")] = False,
    reading: options.FileReading = options.FileReading(),
) -> None:
    """Write any readable file as lines of text.

    Where there is an analysis, they are gold lines: the text, a tab, and the text with > between its morphs.
    """
    recipe = project.recipe_for(files, gold, affixes, reading)
    result = Output(output, CONVERTED, recipe.files, overwrite) if output else None
    lines = morphkey.convert(recipe, words=words)
    options.write_result(result, ["".join(f"{line}\n" for line in lines)])


def _as_json(found: "Inspection") -> dict[str, Any]:
    values = asdict(found) | {"findings": [finding._asdict() for finding in found.findings]}
    words_in = values.pop("words_in")
    for report in values["files"]:
        del report["findings"]
        report["offers"] = [offer._asdict() for offer in report["offers"]]
        report["words"] = words_in[report["source"]]
    return values


def _corpus_lines(found: "Inspection") -> Iterator[str]:
    from morphkey.corpus.corpus import NOT_READ

    for report in found.files:
        if report.format != NOT_READ:
            yield from _file_lines(report, found.words_in[report.source])
    yield f"\nWords: {found.words:,} ({found.distinct_words:,} distinct)"
    letters = sorted(list(found.alphabet)[:_SHOWN_LETTERS])
    rare = [letter for letter in letters if found.alphabet[letter] < sum(found.alphabet.values()) / 10_000]
    yield f"Alphabet: {' '.join(letter for letter in letters if letter not in rare)}"
    if rare:
        yield f"Rare letters: {' '.join(rare)}{' …' if len(found.alphabet) > _SHOWN_LETTERS else ''}"
    yield from _orthography_lines(found.orthography)
    yield "\nWhat looks wrong:" if found.findings else "\nNothing looks wrong."
    yield from (f"  {finding.worded(options.as_option)}" for finding in found.findings)


def _file_lines(report: "FileReport", words: int) -> Iterator[str]:
    yield f"{report.source}: {report.format}{', private' * report.is_private}"
    counts = {
        ("sentence or paragraph", "sentences or paragraphs"): report.sentences,
        ("entry", "entries"): report.entries,
        ("word", "words"): words,
        ("stem or affix", "stems and affixes"): report.affixes,
        ("line skipped", "lines skipped"): report.skipped_lines,
    }
    yield "  " + ", ".join(f"{count:,} {names[count > 1]}" for names, count in counts.items() if count)
    if report.choices:
        yield f"  read: {'; '.join(report.choices)}"
    for offer in (each for each in report.offers if not each.use):
        yield f"  not read: {offer.kind} {offer.name}, “{offer.sample}”"
    if report.words_with_morphs:
        aligned, left = report.words_cut - report.words_spelled, report.words_with_morphs - report.words_cut
        yield (
            f"  {report.words_with_morphs:,} words have several morphs: {report.words_spelled:,} spelled by them, "
            f"{aligned:,} cut by alignment, {left:,} left uncut"
        )


def _orthography_lines(orthography: "Orthography") -> Iterator[str]:
    from morphkey.text.variants import shown

    places = {"at the start": orthography.initial, "inside": orthography.medial, "at the end": orthography.final}
    symbols = [
        f"{symbol} ({', '.join(name for name, held in places.items() if symbol in held)})"
        for symbol in orthography.medial
    ]
    yield f"Symbols that are letters: {'  '.join(symbols) or 'none'}"
    if "'" in orthography.medial:
        yield f"Apostrophe: {orthography.apostrophe} (U+{ord(orthography.apostrophe):04X}), for all its look-alikes"
    if second := orthography.second_apostrophe:
        yield f"A second apostrophe, which is another letter: {second} (U+{ord(second):04X})"
    yield f"Capitals: {_CAPITALS[orthography.capitals]}{'; I is the capital of ı' if orthography.dotless_i else ''}"
    if orthography.decomposed:
        yield "Accents: written as separate characters"
    for ways in orthography.variants:
        yield f"Ways to write one letter: {'  '.join(map(shown, ways))}"
    if orthography.separator != " ":
        yield f"Between words: U+{ord(orthography.separator):04X}"
    if orthography.double_hyphens:
        yield "Two hyphens: inside words"
    if orthography.abbreviations:
        yield f"Abbreviations: {' '.join(orthography.abbreviations)}"
    if orthography.stand_ins:
        yield f"Stand-ins: {', '.join(f'{typed} for {meant}' for typed, meant in orthography.stand_ins)}"
    if orthography.replacements:
        yield f"Replacements: {', '.join(f'{wrong} → {right}' for wrong, right in orthography.replacements)}"


def _model_lines(model: "ModelInspection") -> Iterator[str]:
    yield f"{model.source}: {'keyboard model' if model.has_keyboard else 'segmenter'}"
    yield f"Method: {model.method}"
    yield from _orthography_lines(model.orthography)
    yield f"Parts: {', '.join(f'{name} {size / 1000:,.1f} kB' for name, size in model.bytes_in.items())}"

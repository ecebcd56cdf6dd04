"""All that a keyboard is made from, as one value. The command line, a project and Python each make one.

    Recipe  ->  read  ->  Material  ->  train  ->  Model  ->  report, cards, exports

`workflows/prepare.py` reads it, and `workflows/build.py` trains.
"""

import os
from collections.abc import Collection
from dataclasses import dataclass, field, fields, replace
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple, get_args

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, digest_of
from morphkey.base.findings import Finding
from morphkey.corpus.corrections import Correction
from morphkey.corpus.folders import companions, files_under
from morphkey.corpus.inputs import Input, Traits, Use, as_inputs
from morphkey.corpus.options import FileOptions, ReadOptions
from morphkey.corpus.reading import UNREAD, ReadFile
from morphkey.corpus.sources import Source, Sources, Text, as_sources
from morphkey.keyboard.suggestion import HowMany
from morphkey.keyboard.tables import NewWords
from morphkey.segment.protocol import SegmenterSettings
from morphkey.segment.settings import MethodOptions

SMALLEST_MEGABYTES = 0.05


@dataclass(frozen=True)
class Answers:
    """What speakers have said of single words, as they wrote it. The order of answering changes nothing."""

    cuts: tuple[str, ...] = ()
    """Words with > between their morphs. Each is gold for as long as a text has the word."""
    right: tuple[str, ...] = ()
    wrong: tuple[str, ...] = ()
    """Words that do not exist. Unlike an entry of a never list, each stands only for itself."""
    never: tuple[str, ...] = ()
    """Entries as in a never list."""
    kept_names: tuple[str, ...] = ()
    dropped_names: tuple[str, ...] = ()
    spellings: tuple[tuple[str, str], ...] = ()
    """Wrongly spelled words, each with the right one."""

    def with_corrections(self, corrections: Collection[Correction]) -> "Answers":
        spellings = {(each.word, each.right) for each in corrections if each.kind == "spell"}
        right = {each.word for each in corrections if each.kind == "add"} | {right for _, right in spellings}
        return replace(
            self,
            right=tuple(sorted(right.union(self.right))),
            never=tuple(sorted({each.word for each in corrections if each.kind == "never"}.union(self.never))),
            spellings=tuple(sorted(spellings.union(self.spellings))),
        )


class Stamp(NamedTuple):
    """The hash of a recipe, in three parts so that a change can be named."""

    texts: str
    settings: str
    answers: str


@dataclass(frozen=True)
class Recipe:
    inputs: tuple[Input, ...] = ()
    reading: ReadOptions = field(default_factory=ReadOptions)
    answers: Answers = Answers()
    segmenter: SegmenterSettings = field(default_factory=SegmenterSettings)
    new_words: NewWords = "sure"
    offer: HowMany = "many"
    attested_only: bool = False
    size: float | None = None
    not_read: tuple[ReadFile, ...] = ()
    """Files that were given but are not opened, each with the reason."""
    notes: tuple[Finding, ...] = ()
    """What else looked wrong as the recipe was put together."""

    def __post_init__(self) -> None:
        if self.size is not None and not SMALLEST_MEGABYTES <= self.size <= 1000:
            raise InputError(f"A size of {self.size} MB will not do.", f"Give one from {SMALLEST_MEGABYTES} to 1000.")
        if self.new_words not in get_args(NewWords):
            raise InputError(f"There is no choice {self.new_words!r} for new words.", "Choose none, sure or all.")
        if self.offer not in get_args(HowMany):
            raise InputError(f"A keyboard cannot offer {self.offer!r}.", "Choose many or few.")

    def changed(
        self,
        files: Sources = None,
        *,
        gold: Sources = None,
        affixes: Sources = None,
        private: Sources = None,
        public: Sources = None,
        typical: Sources = None,
        second_language: Sources = None,
        test: Sources = None,
        never: Sources = None,
        keep: Sources = None,
        speller: StrPath | None = None,
        reading: ReadOptions | None = None,
        write_as: Source | None = None,
        segmenter: str | None = None,
        seed: int | None = None,
        new_words: NewWords | None = None,
        offer: HowMany | None = None,
        attested_only: bool | None = None,
        size: float | None = None,
        **method_options: Any,
    ) -> "Recipe":
        """With more sources, and with the settings that are not None in place of its own. The names are `build`'s."""
        sources: dict[Use, Sources] = {"text": files, "gold": gold, "affixes": affixes, "test": test}
        sources |= {"never": never, "keep": keep, "speller": speller, "second_language": second_language}
        kept = self.without("speller").inputs if speller else self.inputs
        added = [each for use, given in sources.items() for each in as_inputs(given, use)]
        declared = {Traits(private=True): private, Traits(private=False): public, Traits(typical=True): typical}
        added += [each for traits, given in declared.items() for each in as_inputs(given, "text", traits)]
        return replace(
            self,
            inputs=(*kept, *added),
            reading=self.reading.overruled_by(reading or ReadOptions()).writing_as(write_as),
            segmenter=replace(self.segmenter, **_given(method=segmenter, seed=seed, **method_options)),
            **_given(new_words=new_words, offer=offer, attested_only=attested_only, size=size),
        )

    def without(self, use: Use) -> "Recipe":
        return replace(self, inputs=tuple(each for each in self.inputs if each.use != use))

    def given_as(self, use: Use) -> list[Input]:
        return [each for each in self.inputs if each.use == use]

    @property
    def method_options(self) -> dict[str, Any]:
        return {each.name: getattr(self.segmenter, each.name) for each in fields(MethodOptions)}

    @property
    def files(self) -> tuple[object, ...]:
        """All that is read, which no output may overwrite."""
        return (*(each.source for each in self.inputs), self.reading, self.segmenter.grammar)

    def stamp(self) -> Stamp:
        """Files count by their content, so a copy of a project has the same stamp, and an edited text another."""
        reading = self.reading
        texts = (
            [(each.use, _content(each.source), each.in_folder, self._said_of(each)) for each in self.inputs],
            [Path(file.report.source).name for file in self.not_read if file.report.findings[0].kind == UNREAD],
        )
        settings = (
            (reading.letters, reading.not_letters, sorted(reading.leave_out), _name_or_content(reading.write_as)),
            [list(map(_content, as_sources(tables))) for tables in (reading.replacements, reading.stand_ins)],
            vars(self.segmenter) | {"grammar": _name_or_content(self.segmenter.grammar)},
            (self.new_words, self.offer, self.attested_only, float(self.size or 0)),
        )
        return Stamp(*(sha256(ascii(part).encode()).hexdigest()[:16] for part in (texts, settings, self.answers)))

    def _said_of(self, given: Input) -> list[object]:
        options = self.reading.overruled_by(given.options)
        if options.per_file and not isinstance(given.source, Text):
            options = options.for_file(Path(os.path.realpath(given.source)))
        return [*given.traits, *(getattr(options, each.name) for each in fields(FileOptions))]


def _given(**settings: Any) -> dict[str, Any]:
    return {name: value for name, value in settings.items() if value is not None}


def _content(source: Source) -> object:
    if isinstance(source, Text):
        return source
    paths = files_under(path) if os.path.isdir(path := Path(source)) else [path]  # noqa: PTH112 (a name may be long)
    # A file's suffix has a say in how it is read.
    return [(each.suffix.lower(), digest_of(each)) for path in paths for each in (path, *companions(path))]


def _name_or_content(setting: object) -> object:
    is_file = isinstance(setting, str | os.PathLike) and os.path.isfile(setting)  # noqa: PTH113 (a name may be long)
    return digest_of(str(setting)) if is_file else setting

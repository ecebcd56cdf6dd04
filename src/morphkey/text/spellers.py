"""Spelling checkers that a community already has: HFST transducers and Hunspell dictionaries."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import BadZipFile, ZipFile

from morphkey.base.errors import InputError
from morphkey.base.extras import require_extra
from morphkey.base.files import StrPath
from morphkey.text.orthography import APOSTROPHES

MOST_BYTES = 2**30
LEAST_ACCEPTED = 0.1
"""A checker that knows less of the corpus than this is for another language, script or spelling."""

Verdicts = Callable[[Sequence[str]], list[bool]]

_APOSTROPHE = re.compile(f"[{APOSTROPHES}]")
_RESPELLINGS: list[Callable[[str], str]] = [
    str.lower,
    partial(unicodedata.normalize, "NFC"),
    partial(unicodedata.normalize, "NFD"),
    *(partial(_APOSTROPHE.sub, apostrophe) for apostrophe in "'’ʼ"),
]


@dataclass(frozen=True)
class Speller:
    name: str
    _verdicts: Verdicts

    def accepts(self, words: Sequence[str]) -> list[bool]:
        """A verdict on each word as written. Capitals may be added to what the checker knows, but not left out.

        The checker and the text may differ in their apostrophe, and in whether accents are code points of their own.
        """
        accepted = self._verdicts(words)
        rejected = [(number, word) for number, word in enumerate(words) if not accepted[number]]
        others: list[tuple[int, str]] = []
        for respell in _RESPELLINGS:
            others += [(number, other) for number, word in rejected + others if (other := respell(word)) != word]
        for (number, _), verdict in zip(others, self._verdicts([spelling for _, spelling in others]), strict=True):
            accepted[number] |= verdict
        return accepted


def open_speller(path: StrPath, words: Collection[str] = ()) -> Speller:
    """Open an analyser (`.hfstol`), a speller archive (`.zhfst`) or a Hunspell `.dic` with its `.aff` beside it.

    If `words` of the language are given, as written, a checker that knows hardly any of them is refused.
    """
    path = Path(path)
    try:
        is_hunspell = path.suffix.lower() in (".dic", ".aff")
        speller = Speller(path.name, _hunspell(path) if is_hunspell else _hfst(path))
    except OSError as error:
        raise InputError(f"This cannot be read: {error.strerror or error}.", "Check its name.", path) from error
    sample = list(islice(words, 0, None, 1 + len(words) // 1000))
    if (known := sum(speller.accepts(sample))) < LEAST_ACCEPTED * len(sample):
        problem = f"This spelling checker accepts only {known} of {len(sample)} words of the text."
        raise InputError(problem, "Give one for the same language, script and spelling.", path)
    return speller


def _hunspell(path: Path) -> Verdicts:
    _check_size(path.stat().st_size, path)
    words, affixes = (_hunspell_file(path, suffix) for suffix in (".dic", ".aff"))
    # Hunspell takes any file without complaint, and then rejects every word.
    if not re.match(rb"(\xef\xbb\xbf)?\s*0*[1-9]", words):
        problem = "This is damaged or is no Hunspell dictionary, whose .dic file begins with its number of words."
        raise InputError(problem, "Get a fresh copy.", path)
    require_extra("spellers", "A Hunspell dictionary", "hunspell")
    from hunspell import Hunspell

    with TemporaryDirectory() as folder:
        Path(folder, "tidy.dic").write_bytes(words)
        # Python knows this encoding only by its shorter name.
        Path(folder, "tidy.aff").write_bytes(affixes.replace(b"SET microsoft-cp1251", b"SET cp1251"))
        dictionary = Hunspell("tidy", folder, system_encoding="utf-8")

    def accepts(word: str) -> bool:
        try:
            return bool(word) and "\0" not in word and dictionary.spell(word)
        except UnicodeEncodeError:
            return False

    return lambda words: list(map(accepts, words))


def _hunspell_file(path: Path, suffix: str) -> bytes:
    """One file of the pair, without the spaces at line ends that Hunspell would take for part of a word."""
    file = path.with_suffix(suffix.upper() if path.suffix.isupper() else suffix)
    if not file.is_file():
        problem = f"A Hunspell dictionary is two files, and {file.name} is missing."
        raise InputError(problem, "Put both in one folder.", path)
    return b"".join(line.rstrip() + b"\n" for line in file.read_bytes().splitlines())


def _hfst(path: Path) -> Verdicts:
    from morphkey.text.transducer import Transducer

    damaged = InputError(
        "This is damaged, or is no spelling checker that morphkey reads.",
        "Give a .hfstol analyser, a .zhfst speller or a Hunspell .dic. `hfst-fst2fst -O` converts other transducers.",
        path,
    )
    try:
        transducer = Transducer(_transducer_bytes(path))
    except (ValueError, BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise damaged from error
    if transducer.is_generator:
        problem = "This transducer is a generator: it makes words from analyses, and cannot check them."
        raise InputError(problem, "Give the analyser that goes with it, the strict one if there are several.", path)

    def accepts(words: Sequence[str]) -> list[bool]:
        try:
            return transducer.accepts(words)
        except IndexError as error:
            raise damaged from error

    return accepts


def _transducer_bytes(path: Path) -> bytes:
    if path.suffix.lower() != ".zhfst":
        _check_size(path.stat().st_size, path)
        return path.read_bytes()
    with ZipFile(path) as archive:
        # The archive's other transducer models errors, for corrections.
        acceptors = [member for member in archive.infolist() if Path(member.filename).name.startswith("acceptor.")]
        acceptor = max(acceptors, key=lambda member: ".default." in member.filename)
        _check_size(acceptor.file_size, path)
        return archive.read(acceptor)


def _check_size(size: int, path: Path) -> None:
    if size > MOST_BYTES:
        raise InputError(
            "This spelling checker is larger than 1 GB.", "Give the language's smaller, mobile speller.", path
        )

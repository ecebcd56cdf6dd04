"""How morphkey knows a file of its own again. Each layer declares the kinds that it writes, in its own `kinds.py`."""

import hashlib
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

from morphkey.base.files import StrPath

SHEET = rb"\xef\xbb\xbf"
"""How a CSV file for spreadsheets begins."""

_HEAD_BYTES, _TAIL_BYTES = 4096, 64


@dataclass(frozen=True)
class Kind:
    noun: str
    signature: bytes | None = None
    """A pattern that its first and last bytes match. Without one, only its receipt tells it from a user's own file."""
    is_editable: bool = False
    is_derived: bool = True
    """Whether it only repeats a corpus or guesses about it, so that nothing must be learned from it."""
    is_for_correcting: bool = False
    """Then it may be open on somebody's screen, and is never replaced unasked."""
    is_private: bool = False
    """Whether only its owner may read it."""


MODEL = Kind("model", rb'.{8}\{"__metadata__":\{"morphkey"')


@cache
def _declared() -> dict[str, Kind]:
    """Every kind, by the name that receipts give it."""
    layers = sorted(path.parent.name for path in Path(__file__).parents[1].glob("*/kinds.py"))
    declared = (vars(import_module(f"morphkey.{layer}.kinds")) for layer in layers)
    return {name: kind for names in declared for name, kind in names.items() if isinstance(kind, Kind)}


def kind_of(path: StrPath) -> Kind | None:
    """What morphkey wrote this file as. None if it did not write it, or if somebody has edited it since."""
    try:
        if not Path(path).is_file():
            return None
        with Path(path).open("rb") as file:
            written_as, _, digest = _read_receipt(path).partition(" ")
            if digest and digest == hashlib.file_digest(file, "sha256").hexdigest():
                return _declared().get(written_as)
            file.seek(0)
            ends = file.read(_HEAD_BYTES)
            file.seek(max(len(ends), os.fstat(file.fileno()).st_size - _TAIL_BYTES))
            ends += file.read()
    except OSError:
        return None
    for name, kind in _declared().items():
        if kind.signature and re.match(kind.signature, ends, re.DOTALL):
            return None if name == written_as else kind
    return None


def keep_receipt(path: StrPath, kind: Kind, data: bytes) -> None:
    """Note the checksum of a file that people edit. Without a receipt, its signature alone decides."""
    if kind.is_editable:
        (name,) = (name for name, declared in _declared().items() if declared is kind)
        with suppress(OSError):
            (receipt := _receipt_of(path)).parent.mkdir(0o700, parents=True, exist_ok=True)
            receipt.write_text(f"{name} {hashlib.sha256(data).hexdigest()}", "ascii")


def has_receipt(path: StrPath) -> bool:
    return bool(_read_receipt(path))


def _read_receipt(path: StrPath) -> str:
    try:
        return _receipt_of(path).read_text("ascii", errors="replace")
    except OSError:
        return ""


def _receipt_of(path: StrPath) -> Path:
    from platformdirs import user_cache_path

    place = os.fsencode(os.path.normcase(os.path.realpath(path)))
    cache = os.environ.get("MORPHKEY_CACHE") or user_cache_path("morphkey", appauthor=False)
    return Path(cache) / "receipts" / hashlib.sha256(place).hexdigest()

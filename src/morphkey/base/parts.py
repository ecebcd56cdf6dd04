"""The parts of a model as they are stored: each has a kind and a version, and old versions are migrated."""

import json
from collections.abc import Sequence
from typing import NamedTuple, Protocol, TypeVar

from morphkey.base.files import StrPath
from morphkey.base.storage import Migration, Record, migrate, refuse_newer

Value_co = TypeVar("Value_co", covariant=True)


class Kind(Protocol[Value_co]):
    """The class or module that reads one kind of part.

    A kind whose record has changed also has `MIGRATIONS`, a tuple of functions. The first turns a record of version 1
    into one of version 2, and so on, so adding a migration is what raises the version.
    """

    def restore(self, record: Record) -> Value_co: ...


class Part(NamedTuple):
    kind: str
    version: int
    record: Record

    @classmethod
    def of(cls, name: str, kind: Kind[object], record: Record) -> "Part":
        """A part in its kind's present version."""
        return cls(name, len(_migrations(kind)) + 1, record)

    def unpack(self, kind: Kind[Value_co], source: StrPath | None) -> Value_co:
        refuse_newer(f"{self.kind} part", self.version, _migrations(kind), source)
        return kind.restore(migrate(self.record, self.version, _migrations(kind)))

    @property
    def size(self) -> int:
        """In bytes."""
        return _size(self.record)


def _migrations(kind: Kind[object]) -> Sequence[Migration]:
    return getattr(kind, "MIGRATIONS", ())


def _size(value: object) -> int:
    if isinstance(value, dict):
        return sum(map(_size, value.values()))
    return value.nbytes if hasattr(value, "nbytes") else len(json.dumps(value))

"""The one rule under every writer.

An input is never replaced. An earlier output of the same kind is. Anything else needs an explicit overwrite.
"""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from morphkey.base.errors import Change, InputError
from morphkey.base.files import StrPath, check_writable, replace_together
from morphkey.base.kinds import Kind, keep_receipt, kind_of


@dataclass(frozen=True, eq=False)
class Output:
    """A file to write. Make it before a long job: a place that will be refused is refused at once."""

    path: StrPath
    kind: Kind
    inputs: object = ()
    """What the job reads: files, folders, objects that have `inputs` or a `source`, and collections of these.

    Anything else among them is ignored, so arguments can be given as they came.
    """
    overwrite: bool = False

    def __post_init__(self) -> None:
        check_writable(self.path)
        self._check()

    def write(self, data: bytes) -> None:
        write_together({self: data})

    def _check(self) -> None:
        target = Path(self.path)
        if not target.exists():
            return
        if any(_reads(source, target) for source in _paths(self.inputs)):
            raise InputError("This is one of the files to read.", "Give another name to write to.", self.path)
        if self.overwrite or not target.stat().st_size:
            return
        if self.kind.is_for_correcting:
            problem = "This file exists, and may hold someone's corrections."
        elif kind_of(target) is not self.kind:
            problem = f"This file exists, and is not a {self.kind.noun} as morphkey left it."
        else:
            return
        raise InputError(problem, "Give another name, or overwrite it.", self.path, changes=[Change("overwrite", True)])


def write_together(contents: Mapping[Output, bytes | None]) -> None:
    """Change all these files or none. One whose content is None is removed."""
    places = set()
    for output in contents:
        # A file may have come since the job began.
        output._check()
        if (place := os.path.normcase(os.path.realpath(output.path))) in places:
            raise InputError("Two results would be written to this one file.", "Give each its own name.", output.path)
        places.add(place)
    is_private = any(output.kind.is_private for output in contents)
    replace_together({output.path: data for output, data in contents.items()}, private=is_private)
    for output, data in contents.items():
        if data is not None:
            keep_receipt(output.path, output.kind, data)


def write_folder(
    folder: StrPath, contents: Mapping[str, bytes], kind: Kind, inputs: object = (), overwrite: bool = False
) -> None:
    """Write files by their names under a folder, which is made if need be. Those that are there already stay."""
    changed = {
        path: data
        for name, data in contents.items()
        if not (
            (path := Path(folder, name)).is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
        )
    }
    for path in changed:
        make_folder(path.parent)
    write_together({Output(path, kind, inputs, overwrite): data for path, data in changed.items()})


def make_folder(folder: StrPath) -> None:
    try:
        Path(folder).mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError("This is a file.", "Give a folder to write to.", folder) from None
    except OSError as error:
        raise InputError(f"This folder cannot be made: {error.strerror}.", "Choose another place.", folder) from error


def _paths(inputs: object) -> Iterator[StrPath]:
    if isinstance(inputs, str | os.PathLike):
        yield inputs
    elif hasattr(inputs, "inputs"):
        yield from _paths((inputs.inputs, getattr(inputs, "source", None)))
    elif isinstance(inputs, Mapping | list | tuple | set):
        for each in inputs.values() if isinstance(inputs, Mapping) else inputs:
            yield from _paths(each)


def _reads(source: StrPath, target: Path) -> bool:
    """Whether reading `source` reads `target`, under any of its names. A folder's readers pass over derived files."""
    if not os.path.isdir(source):  # noqa: PTH112 (Path raises on a very long name)
        return _is_same(source, target)
    within = (Path(parent, name) for parent, _, names in os.walk(source) for name in names)
    kind = kind_of(target)
    return not (kind and kind.is_derived) and any(_is_same(path, target) for path in within)


def _is_same(path: StrPath, target: Path) -> bool:
    try:
        return target.samefile(path)
    except (OSError, ValueError):
        return False

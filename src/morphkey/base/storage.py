"""The model file: safetensors, with one JSON entry that holds the version, the checksum and all that is no array."""

import hashlib
import json
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy
from numpy.typing import NDArray

from morphkey.base.errors import InputError
from morphkey.base.files import StrPath, write_whole

# Values are NumPy arrays, JSON values or further records. Keys hold no "/".
Record = dict[str, Any]
Arrays = dict[str, NDArray[Any]]
Migration = Callable[[Record], Record]
"""Gives a new record, one version later, and leaves the old one unchanged."""


def pack_strings(strings: Iterable[str]) -> NDArray[np.uint8]:
    """Store many strings without line breaks as one array, which loads faster than JSON."""
    return np.frombuffer("".join(string + "\n" for string in strings).encode(), dtype=np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


def migrate(record: Record, version: int, migrations: Sequence[Migration]) -> Record:
    """Bring a record up to date. The first migration takes version 1, the second version 2, and so on."""
    for migration in migrations[version - 1 :]:
        record = migration(record)
    return record


def refuse_newer(what: str, version: int, migrations: Sequence[Migration], source: StrPath | None) -> None:
    if version > (latest := len(migrations) + 1):
        raise newer_model(f"its {what} has version {version}, and this morphkey reads up to {latest}", source)


def newer_model(sign: str, source: StrPath | None) -> InputError:
    return InputError(f"This model was made by a newer morphkey: {sign}.", "Upgrade morphkey.", source)


def write_record(path: StrPath, record: Record) -> None:
    write_whole(path, record_bytes(record))


def record_bytes(record: Record, migrations: Sequence[Migration] = ()) -> bytes:
    """A record's file, in the format that the last of `migrations` leads to."""
    arrays: Arrays = {}
    values = _take_arrays(record, "", arrays)
    header = {"format": len(migrations) + 1, "checksum": _checksum(values, arrays), "values": values}
    # One entry, because safetensors orders several at random and the same seed must give the same bytes.
    return safetensors.numpy.save(arrays, {"morphkey": json.dumps(header, ensure_ascii=False)})


def read_record(path: StrPath, migrations: Sequence[Migration] = ()) -> Record:
    if not Path(path).is_file():
        raise InputError("There is no such file.", "Check the name, or make a model with `morphkey build`.", path)
    remedy = "Copy it again, or make a new one with `morphkey build`."
    try:
        with safetensors.safe_open(Path(path), framework="numpy") as file:
            header = json.loads(file.metadata()["morphkey"])
            refuse_newer("format", header["format"], migrations, path)
            arrays = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
        record: Record = header["values"]
        intact = header["checksum"] == _checksum(record, arrays) and header["format"] >= 1
    except (safetensors.SafetensorError, ValueError, KeyError, TypeError) as error:
        raise InputError("This is not a morphkey model, or it is cut short or damaged.", remedy, path) from error
    if not intact:
        raise InputError("This model was altered or damaged: its checksum is wrong.", remedy, path)
    for name, array in arrays.items():
        *folders, key = name.split("/")
        home = record
        for folder in folders:
            home = home[folder]
        home[key] = array
    return migrate(record, header["format"], migrations)


def _take_arrays(record: Record, prefix: str, arrays: Arrays) -> Record:
    """Move the record's arrays into `arrays`, and return the rest."""
    values = {}
    for key, value in record.items():
        if isinstance(value, np.ndarray):
            arrays[prefix + key] = np.ascontiguousarray(value)
        else:
            values[key] = _take_arrays(value, f"{prefix}{key}/", arrays) if isinstance(value, dict) else value
    return values


def _checksum(values: Record, arrays: Arrays) -> str:
    digest = hashlib.sha256(json.dumps(values).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype} {array.shape}".encode())
        digest.update(array.tobytes())
    return digest.hexdigest()

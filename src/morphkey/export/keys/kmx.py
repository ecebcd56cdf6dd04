"""A keyboard for computers, in the format of Keyman's common/include/kmx_file.h.

A header is followed by tables of stores, groups and rules, and then by the strings that they point to.
"""

import struct
import zlib

from morphkey.export.keyman_listing import Listing
from morphkey.export.keys.rules import KEYMAN_VERSION, VIRTUAL_KEYS, KeyboardRules, modifiers_of

_HEADER, _STORE, _GROUP, _RULE = map(struct.Struct, ("<4s15I", "<3I", "<6I", "<H2x4I"))
_COPYRIGHT, _NAME, _VERSION, _KEYBOARD_VERSION, _TARGETS = 2, 7, 8, 36, 38
_NO_GROUP = 0xFFFFFFFF
_USE_SECOND_GROUP = "\uffff\x05\x02"
_CHECKSUM_AT = 8


def kmx(keyboard: KeyboardRules, listing: Listing) -> bytes:
    stores = {
        _VERSION: f"{KEYMAN_VERSION}.0",
        _NAME: listing.name,
        _COPYRIGHT: listing.notice,
        _KEYBOARD_VERSION: listing.version,
        _TARGETS: "any",
    }
    keys = [
        (VIRTUAL_KEYS[each.chord.key][1], modifiers_of(each), each.output, each.context)
        for each in keyboard.computer.rules()
    ]
    joins = [(0, 0, joined, typed) for typed, joined in keyboard.joining.items()]
    groups_at = _HEADER.size + len(stores) * _STORE.size
    keys_at = groups_at + (2 if joins else 1) * _GROUP.size
    joins_at = keys_at + len(keys) * _RULE.size
    strings_at, strings = joins_at + len(joins) * _RULE.size, bytearray()

    def pointer(text: str) -> int:
        start = strings_at + len(strings)
        strings.extend(f"{text}\0".encode("utf-16-le"))
        return start

    tables = [_STORE.pack(number, 0, pointer(text)) for number, text in stores.items()]
    # Once a rule for a key has matched, the second group looks at what now stands before the caret.
    tables.append(_GROUP.pack(0, keys_at, pointer(_USE_SECOND_GROUP) if joins else 0, 0, len(keys), True))
    if joins:
        tables.append(_GROUP.pack(0, joins_at, 0, 0, len(joins), False))
    for key, modifiers, output, context in (*keys, *joins):
        tables.append(_RULE.pack(key, 0, modifiers, pointer(output), pointer(context)))
    header = _HEADER.pack(
        b"KXTS",
        KEYMAN_VERSION << 8,
        *(0, 0, 1, 0),  # The checksum, and three fields that are no longer used.
        *(len(stores), 2 if joins else 1, _HEADER.size, groups_at),
        *(_NO_GROUP, 0),  # The first group for ANSI text, and for Unicode.
        *(0, 0, strings_at + len(strings), 0),  # No flags, no hotkey and no icon.
    )
    file = bytearray(b"".join([header, *tables, strings]))
    # Keyman 16 and earlier refuse a file without its checksum.
    struct.pack_into("<I", file, _CHECKSUM_AT, zlib.crc32(file) ^ 0xFFFFFFFF)
    return bytes(file)

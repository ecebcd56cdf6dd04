"""Typing on a .kmx in Keyman Core, the library behind Keyman for Windows, macOS and Linux (Debian's libkmnkbp0-0)."""

import ctypes
from collections.abc import Iterable
from ctypes import byref, c_size_t, c_void_p
from pathlib import Path


class Core:
    def __init__(self, keyboard: Path) -> None:
        self._library = library = ctypes.CDLL("libkmnkbp0.so.0")
        library.km_kbp_state_context.restype = c_void_p
        self._keyboard = c_void_p()
        if library.km_kbp_keyboard_load(bytes(keyboard), byref(self._keyboard)):
            raise ValueError(f"Keyman Core refuses {keyboard}.")

    def type(self, strokes: Iterable[tuple[int, int]]) -> str:
        """The text after these keys, each given as its number and its modifiers."""
        library, state, items = self._library, c_void_p(), c_void_p()
        no_options = ctypes.create_string_buffer(64)
        library.km_kbp_state_create(self._keyboard, no_options, byref(state))
        for key, modifiers in strokes:
            library.km_kbp_process_event(state, key, modifiers, 1)
        library.km_kbp_context_get(c_void_p(library.km_kbp_state_context(state)), byref(items))
        text = ctypes.create_string_buffer(4096)
        library.km_kbp_context_items_to_utf8(items, text, byref(c_size_t(len(text))))
        library.km_kbp_context_items_dispose(items)
        library.km_kbp_state_dispose(state)
        return text.value.decode()

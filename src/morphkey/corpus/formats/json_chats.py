"""Chats that an app exports as JSON. Each app has its own layout, but all list messages with a sender and a text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from morphkey.corpus.collector import Collector, tidy
from morphkey.corpus.decoding import NotText
from morphkey.corpus.document import Document
from morphkey.corpus.formats.column_names import MESSAGE_NAMES, SENDER_NAMES, header_key
from morphkey.corpus.formats.labels import add_senders, what_was_sent
from morphkey.corpus.formats.leftovers import without_leftovers
from morphkey.corpus.formats.lines import add_plain
from morphkey.corpus.formats.messages import Message
from morphkey.corpus.formats.notices import is_marked_notice

_TEXT_KEYS = {"text", *MESSAGE_NAMES}
_SENDER_KEYS = {"creator", "actor", "userprofile", "address", "senderid", *SENDER_NAMES}
_NAMED_KEYS = {"forwardedfrom", "to", "members", "name", *_SENDER_KEYS}
# An extractor of web pages writes one such object a line.
_ARTICLE_KEYS = {"url", "text"}
_NAME_KEYS = {"name", "nickname", "displayname", "realname", "firstname", "lastname", "username", "globalname"}
# What the app writes itself has a type of its own, such as "service" or "channel_join".
_NEWS = re.compile(r"service|call|join|leave|subscribe|pinned|recipient|system|topic|purpose", re.I)
_NOT_WORDS = ("mention", "mention_name", "link", "email", "phone", "bot_command", "code", "pre", "strikethrough")
_REFERENCE = re.compile(r"<(?:[@#!:/]|https?:)[^<>]*>|</?[a-z]+(?: [^<>]*)?>")


def read(document: Document, collector: Collector) -> None:
    """Line numbers count messages."""
    values = _values(document)
    records = [record for value in values for record in _records(value)]
    if not records and all(isinstance(value, dict) and value.keys() >= _ARTICLE_KEYS for value in values):
        texts = ((number, _text(value["text"])) for number, value in enumerate(values, 1))
        lines = [(number, line) for number, text in texts for line in map(_tidy, text.splitlines()) if line]
        add_plain(without_leftovers(lines, collector, has_tags=True), collector)
        return
    messages = [message for number, record in enumerate(records, 1) for message in _messages(record, number)]
    if not any(message.text for message in messages):
        raise NotText("This is JSON, but not a chat with messages.", "Save its text as a plain file.", document.name)
    collector.container, collector.report.is_chat = "JSON chat", True
    add_senders(messages, collector)
    add_plain(what_was_sent(messages, collector), collector)


def _values(document: Document) -> list[Any]:
    """One value, or one on each line."""
    try:
        try:
            return [json.loads(document.text)]
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":
                raise
            return [json.loads(line) for line in document.lines if line.strip()]
    except (ValueError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise NotText(
            "This JSON is cut short or malformed.", "Export or copy it again.", document.name, line
        ) from error


def _records(root: Any) -> Iterator[dict[str, Any]]:
    """The objects that have a sender, and a text that is not itself a list of such."""
    waiting = [root]
    while waiting:
        if isinstance(value := waiting.pop(), list):
            waiting += reversed(value)
        elif isinstance(value, dict):
            fields = {header_key(key): each for key, each in value.items()}
            if not _SENDER_KEYS.isdisjoint(fields) and any(map(_text, map(fields.get, _TEXT_KEYS & fields.keys()))):
                yield fields
            else:
                waiting += reversed(value.values())
                # Somebody who only joined, or sent a picture, is named too.
                yield from (
                    [{key: fields[key] for key in _NAMED_KEYS & fields.keys()}] if _SENDER_KEYS & fields.keys() else ()
                )


def _messages(fields: dict[str, Any], number: int) -> Iterator[Message]:
    names = [name for key, value in fields.items() if key in _NAMED_KEYS for name in _names(value)]
    text = next(filter(None, (_text(value) for key, value in fields.items() if key in _TEXT_KEYS)), "")
    if "timestampms" in fields:
        text, *names = map(_as_meta_meant, (text, *names))
    is_news = any(_NEWS.search(str(fields.get(key, ""))) for key in ("type", "subtype")) or "callduration" in fields
    yield Message(number, tuple(map(_tidy, names)), "")
    for line in () if is_news else map(_tidy, _REFERENCE.sub(" ", text).splitlines()):
        yield Message(number, (), "" if is_marked_notice(line) else line)


def _text(value: Any, depth: int = 0) -> str:
    """Telegram parts a text where its style changes."""
    if isinstance(value, list) and depth < 3:
        return "".join(_text(piece, depth + 1) for piece in value)
    if isinstance(value, dict) and depth < 3 and value.get("type") not in _NOT_WORDS:
        fields = {header_key(key): each for key, each in value.items()}
        texts = (_text(each, depth + 1) for key, each in fields.items() if key in _TEXT_KEYS)
        return next(texts, "") if _SENDER_KEYS.isdisjoint(fields) else ""
    return value if isinstance(value, str) else ""


def _names(value: Any, depth: int = 0) -> list[str]:
    if isinstance(value, dict):
        value = [each for key, each in value.items() if header_key(key) in _NAME_KEYS | _SENDER_KEYS]
    if isinstance(value, list) and depth < 3:
        return [name for each in value for name in _names(each, depth + 1)]
    return [value] if isinstance(value, str) else []


def _as_meta_meant(text: str) -> str:
    """Facebook and Instagram write each byte of UTF-8 as a character of its own."""
    with suppress(UnicodeError):
        return text.encode("latin-1").decode()
    return text


def _tidy(text: str) -> str:
    # JSON can hold half of an emoji, which no file can.
    return tidy(text.encode(errors="ignore").decode().replace("\0", ""))

"""The suggestion protocol: one JSON object a line, each way."""

import json
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, TypeGuard

if TYPE_CHECKING:
    from morphkey.keyboard.session.session import Session

USAGE = 'Send {"context": "…"}, {"learn": "…"} or {"forget": "…"}, each with a string.'


def answer_requests(session: "Session", requests: Iterable[str | bytes]) -> Iterator[str]:
    """One line of JSON for each line of JSON. A bad request gets an error, and the session goes on."""
    for line in requests:
        try:
            request = json.loads(line)
        except (ValueError, RecursionError) as error:
            yield json.dumps({"error": f"This is not JSON in UTF-8: {error}. {USAGE}"})
        else:
            yield json.dumps(_answer(session, request))


def _are_touches(touches: object) -> TypeGuard[list[dict[str, float] | None]]:
    def is_touch(touch: object) -> bool:
        return isinstance(touch, dict) and all(
            type(share) in (int, float) and 0 <= share <= 1 for share in touch.values()
        )

    return isinstance(touches, list) and all(touch is None or is_touch(touch) for touch in touches)


def _answer(session: "Session", request: object) -> dict[str, Any]:
    match request:
        case {"context": str(context), **more} if _are_touches(touches := more.get("touches", [])):
            return {"suggestions": [suggestion._asdict() for suggestion in session.suggest(context, touches)]}
        case {"learn": str(sentence)}:
            session.learn(sentence)
            return {"ok": True}
        case {"forget": str(word)}:
            return {"ok": session.memory.forget(word)}
    return {"error": f"This request is not understood. {USAGE}"}

"""What must be quoted with a score for others to reproduce it, after sacrebleu's signatures (Post, 2018)."""

from pathlib import PurePath

from morphkey.base.version import VERSION


def signature(score: str, **settings: object) -> str:
    """Such as `keystrokes|slots:3|learn:no|morphkey:0.2.0`. Settings that are None are left out."""
    given = {name: value for name, value in settings.items() if value is not None} | {"morphkey": VERSION}
    return "|".join([score, *(f"{name.replace('_', '-')}:{_written(value)}" for name, value in given.items())])


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, PurePath):
        return value.name
    return f"{value:g}" if isinstance(value, float) else str(value)

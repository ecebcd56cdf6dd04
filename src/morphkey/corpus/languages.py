"""Choosing among the languages or writing systems of a file."""

from collections import Counter

from morphkey.corpus.collector import Collector


def choose_languages(found: Counter[str], collector: Collector) -> list[str]:
    """The languages to read, given how many items are in each. One that has nine in ten of them needs no option."""
    if not found:
        return []
    wanted = collector.options.languages
    chosen = collector.picked(found, wanted)
    first, count = found.most_common(1)[0]
    if not chosen and (len(found) == 1 or (not wanted and count >= 0.9 * found.total())):
        chosen = [first]
    if not chosen:
        listed = ", ".join(f"{name} ({count:,})" for name, count in found.most_common(40))
        problem = f"This has {len(found)} languages or writing systems: {listed}."
        changes = collector.choices("languages", {name: "" for name, _ in found.most_common(5)})
        raise collector.error(problem, "Pick one.", changes=changes)
    if len(found) > 1:
        collector.report.choices.append(f"writing system {', '.join(chosen)} of {', '.join(list(found)[:40])}")
    return chosen

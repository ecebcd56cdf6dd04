"""Choosing among the languages or writing systems of a file."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from morphkey.corpus.collector import Collector


def choose_languages(texts: Iterable[tuple[str, str]], collector: Collector) -> list[str]:
    """The languages to read, given each text after the name of its language.

    One needs no option if it alone looks like the language, or has nine in ten of the texts that do.
    """
    samples = defaultdict[str, list[str]](list)
    for language, text in texts:
        samples[language].append(text)
    found, wanted = Counter({name: len(sample) for name, sample in samples.items()}), collector.options.languages
    chosen = collector.picked(found, wanted)
    if len(found) < 2:
        return list(found)
    if not chosen and not wanted:
        likely = Counter({name: found[name] for name in collector.language.among(samples) or found})
        # A few notes in a third language do not outweigh a whole text in a major one.
        chosen = [name for name in found if found[name] >= 0.9 * found.total()]
        chosen = chosen or [name for name in likely if likely[name] >= 0.9 * likely.total()]
    for name, _ in found.most_common():
        collector.offer("writing system", name, samples[name], "text" * (name in chosen))
    if not chosen:
        listed = ", ".join(f"{name} ({count:,})" for name, count in found.most_common(40))
        problem = f"This has {len(found)} languages or writing systems: {listed}."
        changes = collector.choices("languages", {name: samples[name][0] for name, _ in found.most_common(5)})
        raise collector.error(problem, "Pick one.", changes=changes)
    collector.report.choices.append(f"writing system {', '.join(chosen)} of {', '.join(list(found)[:40])}")
    return chosen

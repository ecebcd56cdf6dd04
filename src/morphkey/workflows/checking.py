"""What a build checks before it trains, so that a fault costs no waiting."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from morphkey.base.errors import Change, InputError
from morphkey.base.findings import Finding, warn
from morphkey.corpus.checks import find_problems
from morphkey.corpus.corpus import Corpus
from morphkey.corpus.reading import left_out, log_findings
from morphkey.keyboard.alphabet import MOST_LETTERS, letters_by_frequency
from morphkey.recipe import Recipe
from morphkey.text.orthography import Orthography
from morphkey.text.spellers import Speller, open_speller

_HARMLESS_REPEATS = 0.1
_MOST_LOST_WORDS = 0.01


def check_corpus(corpus: Corpus, orthography: Orthography, kept_lines: Sequence[str] = ()) -> list[Finding]:
    """Return all that looks wrong, and warn once of each kind of fault that would spoil a keyboard."""
    problems = find_problems(corpus, orthography, kept=kept_lines)
    told_while_reading = {finding for report in corpus.files for finding in report.findings}
    alike: defaultdict[tuple[str, tuple[Change, ...]], list[Finding]] = defaultdict(list)
    for finding in problems:
        is_harmless = finding.kind == "repeated" and finding.times < _HARMLESS_REPEATS * len(corpus.sentences)
        if finding not in told_while_reading and not is_harmless:
            alike[finding.kind, finding.changes].append(finding)
    for findings in alike.values():
        warn(findings[0]._replace(times=max(len(findings), *(finding.times for finding in findings))))
    return problems


def chosen_speller(recipe: Recipe, corpus: Corpus, words: Collection[str]) -> Speller | None:
    """A project's may fail as its texts may. That is then noted among the corpus's files."""
    for given in recipe.given_as("speller"):
        try:
            return open_speller(str(given.source), words)
        except InputError as error:
            if not given.is_optional:
                raise
            log_findings(reports := left_out(given, error, str(given.source)).corpus.files)
            corpus.files += reports
    return None


def check_letters(words: Mapping[str, int], source: str) -> None:
    """A keyboard keeps the commonest letters. That is refused if it would lose more than a few words."""
    if len(set("".join(words))) <= MOST_LETTERS:
        return
    letters = letters_by_frequency(words)
    rarest = set(letters[MOST_LETTERS:])
    lost = sum(count for word, count in words.items() if not rarest.isdisjoint(word))
    problem = (
        f"The text has {len(letters):,} different letters, and a keyboard holds {MOST_LETTERS:,}. "
        f"The rarest, such as {' '.join(letters[MOST_LETTERS:][:5])}, would cost it {lost:,} of the text's words."
    )
    remedy = "Remove any text in another script."
    if lost > _MOST_LOST_WORDS * sum(words.values()):
        raise InputError(problem, remedy, source)
    warn(Finding("too many letters", problem, remedy, source))

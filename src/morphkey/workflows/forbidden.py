"""What a project's answers and never lists forbid now, before a build has learned them."""

from contextlib import suppress

from morphkey.base.errors import InputError
from morphkey.corpus.reading import entries_of, gathered, read_inputs
from morphkey.corpus.scripts import chosen_table
from morphkey.keyboard.forbidding import forbid, split_entries
from morphkey.model import load
from morphkey.project.folder import Project
from morphkey.project.recipes import first_recipe
from morphkey.project.summary import Summary
from morphkey.project.tables import Table
from morphkey.text.orthography import Orthography


def never_entries(project: Project, summary: Summary | None, script: str = "") -> list[str]:
    """As entries of a never list. A list that cannot be read gives none here, and stops a build."""
    recipe = first_recipe(project)
    answers, lists = recipe.answers, read_inputs(recipe.given_as("never"), recipe.reading.overall())
    entries = [*answers.wrong, *answers.never, *(wrong for wrong, _ in answers.spellings)]
    entries += entries_of(gathered(lists, "never"))
    # A name that was dropped before the last build has no card, and is out of the keyboard already.
    cards = summary.cards.get(Table.NAMES.stem, []) if summary else []
    entries += [word for card in cards if card.word in answers.dropped_names for word in card.words]
    if table := chosen_table(recipe.changed(write_as=project.file_or_name(script)).reading):
        for entry in list(entries):
            if converted := table.convert(bare := entry.strip("*")):
                entries.append(entry.replace(bare, converted))
    return list(dict.fromkeys(entries))


def forbidders(project: Project, summary: Summary | None, words: list[str]) -> dict[str, str]:
    """For each of these words that is forbidden, the shortest entry that forbids it."""
    orthography = Orthography(medial="-'")
    with suppress(InputError):
        orthography = load(project.model_path(project.scripts[0])).orthography
    normal = {word: orthography.normalise(word.strip("*")) for word in words}
    entries = split_entries(never_entries(project, summary), orthography) if words else []
    found = forbid(sorted(entries, key=len, reverse=True), orthography, set(normal.values()), {})
    entry_of = {word: each.entry for each in found for word in each.words}
    return {word: entry_of[key] for word, key in normal.items() if key in entry_of}

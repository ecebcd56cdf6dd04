from collections import Counter

import pytest
import study_language

from morphkey import InputError, Text
from morphkey.corpus.reading import read_corpus
from morphkey.segment.protocol import SegmenterSettings
from morphkey.study.grid import MODELS, SINGLE_WAY, TWO_WAY, Grid
from morphkey.study.jobs import Job
from morphkey.study.material import split_material
from morphkey.study.presets import PRESETS, Settings
from morphkey.study.segmenter_task import segmenter_job
from morphkey.study.units import text_of
from morphkey.text.orthography import Orthography

PRESET = PRESETS["cpu"]._replace(folds=2)
SETTINGS = Settings("cpu", PRESET, SegmenterSettings("crf"), 0, None, True)
CUTTERS = {
    name: lambda sentence, at=at: " ".join(f"{w[:at]}# {w[at:]}$" if w[at:] else w + "=" for w in sentence.split())
    for at, name in enumerate(SINGLE_WAY, 1)
}
TEXT, GOLD = study_language.text(200), study_language.gold()


def split(text=TEXT, gold=GOLD, test=None, preset=PRESET):
    held_out = test and read_corpus(gold=test)
    return split_material(read_corpus(text), read_corpus(gold=gold), held_out, Orthography(medial="$"), preset, 0)


def cells(material, settings=SETTINGS, cutters=CUTTERS):
    grid = Grid(material, cutters, settings)
    return [cell for cell in (*grid.folds(Job("segmenter", print, ())), *grid.curve()) if cell.training]


def test_the_papers_shares():
    material = split(Text("\n".join(f"ri {'a' * length} pa" for length in range(1, 101))))
    first, second = material.fold(1, 0), material.fold(2, 0)
    assert [len(part) for part in (*first, material.test)] == [60, 20, 20]
    assert set(first.training) != set(second.training)
    assert len(material.typed) == 12


def test_no_test_sentence_reaches_training_however_it_is_repeated_or_written():
    gold_text = "".join(line.split("\t")[0] + "\n" for line in GOLD.content.splitlines())
    shouted = ". ".join(TEXT.content.upper().splitlines())
    material = split(Text(TEXT.content + gold_text + shouted + "!"), Text(GOLD.content * 2, "gold"))
    tested = {*material.test, *map(text_of, material.typed)}
    assert tested.isdisjoint(passage.text for passage in material.for_segmenters.passages())
    for cell in cells(material):
        lines = cell.training.arguments[0]
        training, validation = set(map(text_of, lines.training)), set(map(text_of, lines.validation))
        assert tested.isdisjoint(training | validation)
        assert training.isdisjoint(validation)
    assert "left out because they repeat" in material.notes[0]


def test_gold_that_is_also_in_the_given_test_file_is_not_trained_on():
    material = split(test=study_language.gold(10))
    assert len(material.typed) == 10
    assert sum(bool(passage.analyses) for passage in material.for_segmenters.passages()) == 14


def test_two_way_data_is_split_by_sentence_and_then_doubled():
    material = split()
    for cell in cells(material):
        if cell.model in TWO_WAY:
            lines, cutters = cell.training.arguments[0], (CUTTERS["MS"], CUTTERS[TWO_WAY[cell.model]])
            for found, part in zip(lines[:2], material.fold(cell.fold, 0), strict=True):
                assert Counter(found) == Counter(cut(sentence) for sentence in part for cut in cutters)


def test_fine_tuning_and_the_curves_last_point_reuse_runs():
    found = cells(split())
    first = {cell.model: cell.training for cell in found[: len(MODELS)]}
    assert first["Unigram2MS"].needs is first["Unigram"]
    assert sorted({cell.percent for cell in found}) == list(range(10, 101, 10))
    assert len({cell.training.key for cell in found}) == 2 * 10 + 9 * 7


def test_a_change_gives_new_keys_to_the_runs_that_it_touches_and_no_others():
    material = split()

    def changed(*arguments):
        pairs = zip(cells(material), cells(*arguments), strict=True)
        return {old.model for old, new in pairs if old.training.key != new.training.key}

    assert changed(split(Text(TEXT.content, "moved.txt"))) == set()
    assert changed(material, SETTINGS._replace(fine_tune_rate=0.001)) == {"BPE2MS", "Unigram2MS", "WordPiece2MS"}
    assert changed(material, SETTINGS, CUTTERS | {"BPE": CUTTERS["Unigram"]}) == {"BPE", "BPE2MS", "MS+BPE"}
    assert changed(material, SETTINGS._replace(seed=1)) == set(MODELS)
    assert changed(split(Text(TEXT.content.replace("koro", "kora")))) == set(MODELS)


def test_editing_a_grammar_file_changes_the_segmenters_key(tmp_path):
    material, keys = split(), set()
    for rules in (b"Word --> Chars", b"Word --> Stem Suffix"):
        (tmp_path / "grammar.txt").write_bytes(rules)
        settings = SegmenterSettings("adaptor", grammar=str(tmp_path / "grammar.txt"))
        keys.add(segmenter_job(material, settings, cut_text=True).key)
    assert len(keys) == 2


def test_moving_the_gold_keeps_the_segmenters_key():
    materials = split(), split(gold=Text("\n" + GOLD.content, "moved.tsv"))
    assert len({segmenter_job(material, SETTINGS.segmenter, cut_text=True).key for material in materials}) == 1


def test_a_cap_on_the_data_is_stated():
    notes = " ".join(split(preset=PRESET._replace(sentences=60, typed_sentences=5)).notes)
    assert "uses 60 of the text's" in notes
    assert "types 5 of the 12" in notes


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"text": study_language.text(30)}, "Too little text"),
        ({"preset": PRESET._replace(folds=50)}, "250 are needed"),
        ({"gold": study_language.gold(6)}, "Too little gold to test"),
        ({"test": GOLD}, "Too little gold to train"),
    ],
)
def test_too_little_data_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        split(**given)

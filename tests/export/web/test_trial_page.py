"""Whole trials in real Chromium, and their logs through `morphkey trial`."""

import json

from browsing import demo_model

import morphkey

SENTENCES = ["Suli", "Kisi taqa.", "Taqa, ilaa", "Ilaa </script>"]


def copy_sentence(person):
    """Tap a whole word whenever the right one is offered. Return the suggestions that were in view at first."""
    target, first = person.page.text_content("#target"), person.offers()
    while (text := person.text).rstrip() != target:
        word = target[text.rfind(" ") + 1 :].split(" ")[0].rstrip(",.")
        if f"{word}, word" in person.offers() and not text.endswith(word):
            person.take(f"{word}, word")
        else:
            person.type(target[len(text) if target.startswith(text) else len(text) - 1])
    return first


def rate(person, label):
    person.page.get_by_label(label, exact=True).check()
    person.press("Go on")


def save_log(person, folder):
    with person.page.expect_download() as download:
        person.press("Save the log")
    path = folder / download.value.suggested_filename
    download.value.save_as(path)
    return path


def begin(person, number):
    person.page.fill("#participant", str(number))
    person.press("Start")


def test_a_trial_from_page_to_report(visit, tmp_path):
    trial = morphkey.Trial(morphkey.Text("\n".join(SENTENCES)), baselines=["word-list", "none"], each=1)
    person = visit({"morphs</script>": demo_model()}, trial=trial)
    begin(person, 2)
    first_offers = []
    for turn, ease in enumerate(("Hard", "Very hard", "Very easy")):
        for place in range(2):
            assert "morphs" not in person.page.inner_text("body"), "people must not know which keyboard is which"
            offers = copy_sentence(person)
            person.touch("Enter") if place else person.page.keyboard.press("Enter")
        first_offers.append(len(offers))
        if not turn:
            person.page.reload()
        rate(person, ease)
    path = save_log(person, tmp_path)

    log = json.loads(path.read_bytes())
    assert log["order"] == ["word-list", "none", "morphs</script>"]
    assert first_offers == [3, 0, 3]
    assert [each["target"] for each in log["sentences"] if each["practice"]] == ["Suli"] * 3
    results = morphkey.analyse_trial(path)
    assert sorted(row.target for row in results.sentences) == sorted(SENTENCES[1:])
    means = {name: {key: mean and mean.value for key, mean in own.items()} for name, own in results.means.items()}
    assert [means[name]["ease"] for name in log["order"]] == [2, 1, 5]
    assert means["none"]["keystrokes_per_character"] == 1
    assert means["none"]["uptake_percent"] is None
    for name in ("word-list", "morphs</script>"):
        assert means[name]["keystrokes_per_character"] < 1
        assert means[name]["word_taps_per_100_characters"] > 0
        assert means[name]["wrong_taps_percent"] == 0
        assert means[name]["uptake_percent"] > 0
    assert all(own["errors_left_percent"] == 0 < own["characters_per_minute"] for own in means.values())

    person.press("Write what you like")
    person.take("Ama, word")
    assert person.learned() == [], "a trial teaches the keyboard nothing"
    assert person.dialogs == []


def test_slips_stopping_early_and_the_next_person(visit, tmp_path):
    trial = morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\n"), each=1, practice=0)
    device = {"permissions": ["clipboard-read", "clipboard-write"]}
    person = visit({"one": demo_model(), "other": demo_model()}, device, trial=trial)
    begin(person, 1)
    person.page.evaluate("navigator.clipboard.writeText('Kisi taqa')")
    person.page.keyboard.press("Control+v")
    person.touch("Enter")
    assert (person.text, person.page.text_content("#target")) == ("", "Kisi taqa")
    person.take("Ama, word")
    person.touch(*["Backspace"] * 4)
    person.type("kisi taka")
    person.press("Next")
    rate(person, "Easy")
    person.press("Stop")

    (row,) = morphkey.analyse_trial(save_log(person, tmp_path)).sentences
    assert (row.condition, row.typed) == ("one", "kisi taka")
    counts = row.counts
    assert (counts.keystrokes, counts.backspaces, counts.wrong_taps, counts.deleted, counts.errors) == (14, 4, 1, 4, 1)
    assert counts.seconds > 0

    person.press("Start again for another person")
    assert len(person.dialogs) == 1
    begin(person, 2)
    person.press("Stop")
    assert json.loads(save_log(person, tmp_path).read_bytes())["order"] == ["other", "one"]


def test_a_log_that_the_browser_cannot_keep_is_not_lost_unasked(visit):
    person = visit(trial=morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\n"), each=1, practice=0))
    person.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    begin(person, 1)
    person.type("kisi\n")
    person.page.reload()
    assert len(person.dialogs) == 1

"""Whole trials in real Chromium, and their logs through `morphkey trial`."""

import json

from browsing import CLIPBOARD, demo_model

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
    path = person.download("Save the log", folder)
    assert path.name in person.page.inner_text("#log-saved") and person.out_of_view("#log-saved") == []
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
    assert "unfinished" not in person.kept()
    assert person.dialogs == []


def test_slips_stopping_early_and_the_next_person(visit, tmp_path):
    trial = morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\n"), each=1, practice=0)
    person = visit({"one": demo_model(), "other": demo_model()}, CLIPBOARD, trial=trial)
    begin(person, 1)
    person.page.evaluate("navigator.clipboard.writeText('Kisi taqa')")
    person.page.keyboard.press("Control+v")
    person.touch("Enter")
    assert (person.text, person.page.text_content("#target")) == ("", "Kisi taqa")
    person.take("Ama, word")
    person.touch("Backspace")
    person.type("kisi taka")
    person.press("Next")
    rate(person, "Easy")
    person.press("Stop")

    (row,) = morphkey.analyse_trial(save_log(person, tmp_path)).sentences
    assert (row.condition, row.typed) == ("one", "kisi taka")
    counts = row.counts
    assert (counts.keystrokes, counts.backspaces, counts.wrong_taps, counts.deleted, counts.errors) == (11, 1, 1, 4, 1)
    assert counts.seconds > 0

    person.press("Start again for another person")
    begin(person, 2)
    person.press("Stop")
    assert json.loads(save_log(person, tmp_path).read_bytes())["order"] == ["other", "one"]


def test_a_log_that_the_browser_cannot_keep_is_not_lost_unasked(visit):
    person = visit(trial=morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\n"), each=1, practice=0))
    person.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    begin(person, 1)
    person.type("kisi taqa\n")
    person.page.reload()
    assert len(person.dialogs) == 1


def four_sentences():
    return morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\nAma suli\nSuli ama\n"), each=2, practice=0)


def copy_target(person):
    person.type(person.page.text_content("#target")[len(person.text) :] + "\n")


def test_a_tab_that_has_fallen_behind_erases_nothing(visit, tmp_path):
    unstarted = visit(trial=four_sentences())
    unstarted.fall_asleep()
    first = unstarted.new_tab()
    begin(first, 1)
    copy_target(first)
    first.fall_asleep()
    second = first.new_tab()
    second.press("Go on Number 1, 1 sentence")
    copy_target(second)
    rate(second, "Easy")
    copy_target(second)

    first.touch("A")
    begin(unstarted, 2)
    for tab in (first, unstarted):
        assert "another tab" in tab.page.inner_text("#notice")
    assert unstarted.read("#earlier-logs span") == ["Number 1, 3 sentences"]
    assert (first.page.text_content("#trial-place"), first.text) == ("Keyboard 2 of 2, sentence 2 of 2", "")
    copy_target(first)
    second.page.locator("#rating").wait_for()
    rate(first, "Hard")
    log = json.loads(save_log(first, tmp_path).read_bytes())
    assert (log["participant"], log["ratings"]) == (1, [4, 2])
    assert [each["typed"] for each in log["sentences"]] == ["Kisi taqa", "Ama suli", "Taqa kisi", "Suli ama"]


def test_a_sentence_is_never_ended_by_accident_or_typed_twice(visit, tmp_path):
    person = visit(trial=four_sentences())
    begin(person, 1)
    person.touch("K", "Enter")
    assert (person.text, "not finished" in person.page.inner_text("#notice")) == ("K", True)
    person.page.reload()
    assert person.text == "K"
    person.type("isi taq\nA")
    person.press("Back")
    assert person.text == "Kisi taq"
    copy_target(person)
    assert person.text == "A"
    person.press("Next")
    assert "not finished" in person.page.inner_text("#notice")
    rate(person, "Easy")
    copy_target(person)
    person.press("Back")
    person.press("Next")
    person.press("Stop")

    sentences = json.loads(save_log(person, tmp_path).read_bytes())["sentences"]
    flags = [[flag for flag in ("interrupted", "resumed", "cut_short") if each.get(flag)] for each in sentences]
    assert flags == [["interrupted", "resumed"], ["cut_short"], []]
    times = [event["time"] for event in sentences[0]["events"]]
    assert len(times) == len("Kisi taqa") and times == sorted(times)


def test_only_suggestions_in_view_are_logged_and_an_unsaved_log_is_set_aside(visit, tmp_path):
    person = visit(trial=four_sentences())
    begin(person, 1)
    person.type("K")
    person.send("Emulation.setPageScaleFactor", pageScaleFactor=3)
    person.type("isi taqa\n")
    person.send("Emulation.setPageScaleFactor", pageScaleFactor=1)
    person.press("Stop")
    person.press("Start again for another person")
    path = person.download("Save Number 1, 1 sentence", tmp_path)
    seen, zoomed, *_ = json.loads(path.read_bytes())["sentences"][0]["events"]
    assert (len(seen["shown"]), zoomed["shown"], zoomed["in_view"]) == (3, [], False)
    assert person.dialogs == []


def test_a_shared_phone_asks_who_is_there_and_loses_no_run(visit, tmp_path):
    person = visit(trial=four_sentences())
    begin(person, 1)
    person.type("kisi taqa\nama s")
    person.reopen()
    assert person.page.is_visible("#welcome") and person.page.is_hidden("#desk")
    begin(person, 2)
    person.type("k")
    person.press("Stop")
    person.page.reload()
    assert person.page.is_visible("#welcome"), "a stopped run does not open by itself"
    begin(person, 1)
    assert person.text == "ama s" and "Number 1 has already begun" in person.dialogs.pop()
    person.press("Stop")
    early = json.loads(save_log(person, tmp_path).read_bytes())
    assert [each["typed"] for each in early["begun"].values()] == ["ama s"]
    person.press("Start again for another person")
    assert sorted(person.read("#earlier-logs span")) == ["Number 1, 1 sentence", "Number 2, 0 sentences"]

    person.press("Go on Number 1, 1 sentence")
    copy_target(person)
    rate(person, "Easy")
    person.type("taqa kisi\nsuli ama\n")
    rate(person, "Easy")
    log = json.loads(save_log(person, tmp_path).read_bytes())
    assert log["run"] == early["run"]
    assert [each["interrupted"] for each in log["sentences"]] == [False, True, False, False]
    person.page.reload()
    person.press("Start again for another person")
    begin(person, 1)
    assert "already finished" in person.page.inner_text("#number-problem") and person.dialogs == []


def test_one_model_offers_many_and_few(visit, tmp_path):
    trial = morphkey.Trial(morphkey.Text("Kisi taqa\nTaqa kisi\n"), each=1, practice=0, offers=["many", "few"])
    person = visit({"demo": demo_model()}, trial=trial)
    begin(person, 2)
    for _ in range(2):
        copy_target(person)
        rate(person, "Easy")
    path = save_log(person, tmp_path)
    log = json.loads(path.read_bytes())
    assert log["order"] == ["demo (few)", "demo (many)"]
    for copy in log["sentences"]:
        session = demo_model().session(learning=False, offer=log["offers"][copy["condition"]])
        for event in copy["events"]:
            assert [each[1] for each in event["shown"]] == [each.insert for each in session.suggest(event["before"])]
    report = morphkey.analyse_trial(path).as_json()
    assert [each["offer"] for each in report["conditions"].values()] == ["many", "few"]
    assert report["differences"][0]["suggestions_per_character"]["value"] > 0

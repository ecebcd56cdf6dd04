"""Chats, transcripts and captions give what was said, and name who said it."""

import csv
import json
import random
from itertools import pairwise, product

import pytest
from field_files import archive, docx, paragraph, xlsx

from morphkey import Text, convert
from morphkey.corpus.reading import read_as_written

LINES = [
    "Ata tupinni takuvara.",
    "Nuna ili sinippuq.",
    "Una kati niriva.",
    "Ili nuna ata.",
    "Tuktu kangani pisuppuq.",
    "Kati sikumi tusaqpara.",
]
MANY_WORDS = list(map("".join, product(["ta", "ki", "nu", "si", "pa", "mu"], repeat=3)))
LAYOUTS = [
    "3/14/24, 9:0{n}\u202fPM - {who}: {text}",
    "14/3/24, 9:0{n}\u202fp.\u00a0m. - {who}: {text}",
    "14/03/24, 9:0{n} de la noche - {who}: {text}",
    "14.03.24, 9:0{n} nachm. - {who}: {text}",
    "14.3.2024 klo 21.0{n} - {who}: {text}",
    "14/03/2024 à 21:0{n} - {who} : {text}",
    "2024-03-14, 21 h 0{n} - {who}: {text}",
    "2024/3/14 晚上9:0{n} - {who}: {text}",
    "2024년 3월 14일 오후 9:0{n}, {who} : {text}",
    "\u200f۱۴۰۳/۱/۲،\u200f ۲۱:۰{n} - \u202a{who}\u202c: {text}",
    "१४/३/२४, रात ९:०{n} - {who}: {text}",
    "14 de marzo de 2024, 21:0{n} - {who}: {text}",
    "Mar 14, 2024 9:0{n} PM {who}: {text}",
    "Thu 9:0{n} PM - {who}: {text}",
    "2024-03-14T21:0{n}:00Z {who}: {text}",
    "[14/03 21:1{n}] {who}: {text}",
    "[9:0{n} pm, 14/03/2024] ~\u202f{who}: {text}",
    "[14.03.24, 21:0{n}:10] {who}: {text}\n\u200e[14.03.24, 21:0{n}:11] {who}: \u200eBild weggelassen",
    "(21:1{n}:05) {who}: {text}",
    "21:1{n} {who}: {text}",
    "21:1{n} <@{who}> {text}",
    "[21:1{n}] <{who}> {text}\n[21:1{n}] * {who} waves",
    "21:1{n}\t{who}\t{text}",
    "2024-03-14 21:1{n}:00\t{who}\t{text}",
    "21:1{n} | {who} | {text}",
    "00:01:1{n}\t{who}:\t{text}",
    "14:3{n}:02 From {who} to Everyone:\n\t{text}",
    "14:3{n}:02\t De  {who}  a  Todos : {text}",
    "{who} (21:1{n}): {text}",
    "{who} [14/03/2024 21:1{n}]: {text}",
    "[{who}] [오후 9:1{n}] {text}",
    "{who} - 14/03/2024 21:1{n} - {text}",
    "{who} 9:1{n} PM: {text}",
    "{who}, [14 Mar 2024 at 21:0{n}:09]:\n{text}\n",
    "{who} — Yesterday at 9:0{n} PM\n{text}",
    "{who} — hoy a las 21:0{n}\n{text}",
    "{who} — 14/03/2024 21:0{n}\n{text}",
    "{who}  9:0{n} PM\n{text}",
    "{who}  21:0{n}\n{text}",
    "{who}  [9:0{n} PM]\n{text}",
    "[14/03/2024 21:0{n}] {who}\n{text}\n",
    "{who}\n  9:0{n} PM\n{text}",
    "{who}\n — \nToday at 9:0{n} PM\n{text}",
    "{who}\n{text}\nMar 14, 2024 9:0{n}:12 pm\n",
    "Mar 14, 2024  9:0{n}:12 PM\n{who}\n{text}\n",
    "From: {who}\nType: incoming\nSent: Thu, 14 Mar 2024 21:0{n}:00 +0100\n\n{text}\n",
    "{who}\n{text}",
    "{who}: {text}",
    "{who}:\t{text}",
    "{who}:\n{text}",
    "> {who}:\n{text}\n",
    "**{who}:** {text}",
    "<{who}> {text}",
    "【{who}】{text}",
    "[{who} 21:1{n}] {text}",
    "[21:1{n} {who}] {text}",
    "21:1{n} {who}> {text}",
    "{who}: {text} (21:1{n})",
    "2024年3月14日 21时1{n}分 {who}：{text}",
    "14/3/24, 9፡1{n} ከሰዓት - {who}፦ {text}",
]
PEOPLE = [
    ("Ana Bell", "Kim"),
    ("ana", "kim_2"),
    ("ᐋᓇ ᐱᓪ", "ᑭᒻ"),
    ("Ana 🌸", "+1 867 555 0101"),
    ("Ana de Sá", "Dr. Kim O'Neil"),
]


def chat(layout, people, lines=LINES):
    return "\n".join(layout.format(n=n % 10, who=people[n % len(people)], text=text) for n, text in enumerate(lines))


def read(source):
    corpus = read_as_written(Text(source) if isinstance(source, str) else source)
    texts = [passage.text for passage in corpus.passages()]
    return texts, [sender.text for sender in corpus.senders], corpus.files[0].is_chat


@pytest.mark.parametrize("layout", LAYOUTS)
def test_labels_are_found_by_their_shape(layout):
    for people in PEOPLE:
        assert read(chat(layout, people)) == (LINES, list(people), True)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_message_may_have_several_lines(layout):
    lines = [f"{text}\nAta 10:30 ili.\n{text.upper()}" for text in LINES]
    assert read(chat(layout, PEOPLE[0], lines)) == ("\n".join(lines).split("\n"), list(PEOPLE[0]), True)


@pytest.mark.parametrize("layout", [layout for layout in LAYOUTS if layout != "{who}\n{text}"])
def test_a_chat_may_be_short_or_have_one_sender(layout):
    assert read(chat(layout, ["Ana Bell"])) == (LINES, ["Ana Bell"], True)
    assert read(chat(layout, PEOPLE[0], LINES[:3])) == (LINES[:3], list(PEOPLE[0]), True)


@pytest.mark.parametrize("layout", [each for each in LAYOUTS if each != "{who}\n{text}"])
def test_two_messages_are_a_chat(layout):
    assert read(chat(layout, PEOPLE[0], LINES[:2])) == (LINES[:2], list(PEOPLE[0]), True)


@pytest.mark.parametrize(
    "stamp", ["1{n}/03/2024 -", "[1{n}/03/2024]", "171040000{n}", "[Thu Mar 14 21:1{n}:00 CET 2024]", "21u1{n}"]
)
@pytest.mark.parametrize("label", ["{who}:", "<{who}>"])
def test_any_numbers_may_stand_before_a_name(stamp, label):
    assert read(chat(f"{stamp} {label} {{text}}", PEOPLE[0])) == (LINES, list(PEOPLE[0]), True)


@pytest.mark.parametrize(
    ("layout", "people"),
    [
        ("{who}: {text}", ["ANA", "KIM"]),
        ("{n}. {who}: {text}", ["A", "B"]),
        ("[00:01:1{n}] {who}: {text}", ["Speaker 1", "Speaker 2"]),
    ],
)
def test_a_transcript_has_senders_but_is_no_chat(layout, people):
    assert read(chat(layout, people)) == (LINES, people, False)


@pytest.mark.parametrize(
    "layout",
    [
        "{who} - {text}",
        "{who}> {text}",
        "({who}) {text}",
        "{who} says: {text}",
        "{who} dice:\n{text}",
        "{who} wrote at 21:1{n}: {text}",
        "[21:1{n}] {who} {text}",
    ],
)
def test_a_sender_may_have_any_sign_or_an_apps_words_after_it(layout):
    assert read(chat(layout, PEOPLE[0])) == (LINES, list(PEOPLE[0]), True)


@pytest.mark.parametrize(
    ("layout", "labels"), [("{who}: {text}", ("Question", "Answer")), ("<{who}> {text}", ("noun", "verb"))]
)
def test_the_labels_of_fields_are_no_senders(layout, labels):
    assert read(chat(layout, labels)) == (LINES, [], False)


def test_parallel_lines_give_those_in_the_language():
    lines = (f"iku: {text}\neng: The {n} dogs went to the house." for n, text in enumerate(LINES))
    assert read("\n".join(lines)) == (LINES, [], False)


def test_a_chat_that_a_spreadsheet_has_saved_again(tmp_path):
    lines = [*LINES[:5], 'Ata, ili "una" kati.']
    with (path := tmp_path / "chat.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [*line.split(","), "", ""][:3] for line in chat(LAYOUTS[2], PEOPLE[0], lines).split("\n")
        )
    assert read(path) == (lines, list(PEOPLE[0]), True)


def telegram(who, text):
    styled = [text[:4], {"type": "bold", "text": text[4:]}, {"type": "mention", "text": "@lee"}]
    return {"id": 1, "type": "message", "from": who, "from_id": "user1", "text": styled}


def facebook(who, text):
    return {
        "sender_name": who.encode().decode("latin-1"),
        "timestamp_ms": 1,
        "content": text.encode().decode("latin-1"),
    }


def discord(who, text):
    return {"type": "Default", "content": f"<@12> {text}", "author": {"id": "7", "name": who}, "embeds": []}


@pytest.mark.parametrize("message", [telegram, facebook, discord])
@pytest.mark.parametrize("saving", ["whole", "lines", "zipped"])
def test_a_chat_as_json(message, saving, tmp_path):
    lines, people = [*LINES[:5], "Ӄора ŋuna."], PEOPLE[4]
    messages = [message(people[n % 2], text) for n, text in enumerate(lines)]
    messages.append({"type": "service", "actor": people[0], "text": "joined the group"})
    whole = json.dumps({"name": "Group", "chats": {"list": [{"messages": messages}]}}).encode()
    saved = {
        "whole": whole,
        "lines": "\n".join(map(json.dumps, messages)).encode(),
        "zipped": archive({"a/1.json": whole}),
    }
    (path := tmp_path / "export").write_bytes(saved[saving])
    assert read(path) == (lines, list(people), True)


def test_a_zipped_chat_is_private_and_gives_nothing_that_was_attached(tmp_path):
    members = {"_chat.txt": chat(LAYOUTS[0], PEOPLE[0]), "notes.txt": "Uku uku uku.", "1.jpg": b"\xff\0"}
    (path := tmp_path / "chat.zip").write_bytes(archive(members))
    corpus = read_as_written(path)
    assert read(path) == (LINES, list(PEOPLE[0]), True)
    assert {each.source for each in (*corpus.sentences, *corpus.senders)} == corpus.private_sources == {str(path)}


def test_one_message_with_its_date_is_a_chat():
    assert read("14/03/24, 21:00 - Ana: " + "\n".join(LINES)) == (LINES, ["Ana"], True)


@pytest.mark.parametrize("layout", [LAYOUTS[0], "{who}\n9:0{n} PM\n{text}", "{who}: {text}"])
def test_a_long_chat(layout):
    assert read(chat(layout, PEOPLE[0], LINES * 400)) == (LINES * 400, list(PEOPLE[0]), True)


def test_a_sender_is_recorded_at_the_first_line_that_it_labels():
    senders = read_as_written(Text(chat("{who}, [14.03.2024 21:0{n}]\n{text}\n", PEOPLE[0]))).senders
    assert [(sender.text, sender.line) for sender in senders] == [("Ana Bell", 1), ("Kim", 4)]


@pytest.mark.parametrize(
    "quotation",
    ["> Lee Roy: ", "[2/3, 10:00] Lee Roy: "],
)
def test_who_is_quoted_is_a_sender_too(quotation):
    content = chat("{who}, [14.03.2024 21:0{n}]\n{text}", PEOPLE[0], [*LINES[:5], quotation + LINES[5]])
    assert read(content) == (LINES, [*PEOPLE[0], "Lee Roy"], True)


def test_news_and_days_are_not_text():
    news = ["Thursday, 14 March 2024", '14/03/24, 21:09 - Kim renamed it "Us: all"', "14/03/24, 21:09 - Lee left"]
    assert read("\n".join([chat(LAYOUTS[2], PEOPLE[0]), *news])) == (LINES, list(PEOPLE[0]), True)


@pytest.mark.parametrize(
    ("repeated", "once"),
    [
        ("Diese Nachricht wurde gelöscht.", "Du hast diese Nachricht gelöscht."),
        ("Ce message a été supprimé", "Vous avez supprimé ce message"),
        ("Mensagem apagada", "Você apagou esta mensagem"),
        ("Данное сообщение удалено", "Вы удалили данное сообщение"),
        ("Bu mesaj silindi", "Bu mesajı sildiniz"),
        ("Dit bericht is verwijderd", "Je hebt dit bericht verwijderd"),
    ],
)
def test_an_apps_notices_are_not_text(repeated, once):
    assert read(chat(LAYOUTS[0], PEOPLE[0], [repeated, *LINES, once, repeated]))[0] == LINES


@pytest.mark.parametrize("notice", ["Llamada perdida", "imagen omitida", "このメッセージは削除されました"])
def test_a_notice_may_have_few_words(notice):
    assert read(chat(LAYOUTS[0], PEOPLE[0], [notice, *LINES, notice]))[0] == LINES


def test_a_chat_as_a_web_page():
    layout = '<div class="initials">{who[0]}</div><div>21:0{n}</div><div>{who}</div><div>{text}</div>'
    assert read(f"<html>{chat(layout, PEOPLE[0])}</html>") == (LINES, list(PEOPLE[0]), True)


@pytest.mark.parametrize("message", ["thanks", "Thank you", "Nakurmiik", LINES[0], LINES[4]])
@pytest.mark.parametrize("layout", [LAYOUTS[0], "{who}\n9:0{n} PM\n{text}", "{who}\n{text}", "{who}: {text}"])
def test_what_people_repeat_is_text(layout, message):
    lines = [*LINES[:2], message, *LINES[2:4], message, *LINES[4:], message, LINES[1] + " Ii."]
    assert read(chat(layout, PEOPLE[0], lines)) == (lines, list(PEOPLE[0]), True)


@pytest.mark.parametrize(
    "lines",
    [
        [f"({letter}) {text}" for letter in "abc" for text in LINES[:2]],
        [f"[00:01:1{n}] {text}" for n, text in enumerate(LINES)],
        ["Tó: ni wa:ri ká:ti.", "Ne: ki tó: se:ra.", "Tó: ká:ti ne: ro:ni.", "Ne: wa:ri se:ra tó: ki."],
        [f"{who} uqaqpuq: {text}" for who in ("Ana", "Kim") for text in LINES],
        [f"Uqaqpuq: “{text}”" for text in LINES],
        [f"3:{verse} {text}" for verse, text in enumerate(LINES, 10)],
        ["3:10 Jisusi uqaqpuq: ata ili.", *(f"3:{verse} {text}" for verse, text in enumerate(LINES, 11))],
        [line for verse, text in enumerate(LINES, 10) for line in (f"John 3:{verse}", text)],
        [line for place in ("John 3:16", "Luke 2:11", "John 14:27", "John 1:12") for line in (place, LINES[0])],
        [f"14/03/2024 10:0{n} - {text}" for n, text in enumerate(LINES)],
        [*LINES, "Ata 10:30 ili: nuna una.", "Kati (10:30) niriva.", *LINES],
        [*LINES * 3, "14/03/24, 21:00 - Ana: ata ili", *LINES * 3],
        [line for text in LINES for line in (text, "Aijaa")],
        [f"{person}: {stem}{person[:2]}" for stem in ("taku", "niri", "sini") for person in ("uvanga", "ivvit")],
        [f"{person}: ata ili" for _ in range(3) for person in ("1sg", "2sg", "3sg")],
        [f"ama {word}" for word in random.Random(0).choices(MANY_WORDS, k=300)],
        [f"Ama {word.title()}" for word in random.Random(0).choices(MANY_WORDS, k=300)],
        [line for text in LINES for line in ("aija aijaa", "ii ajai", text)],
        [line for n, text in enumerate(LINES) for line in (("Nuna Ili", "Ata Ili")[n % 2], text)],
        [f"{('ana', 'kim')[n % 2]} uqaqpuq: {text}" if n % 3 == 0 else text for n, text in enumerate(LINES * 3)],
        [f"{word}: {LINES[n % 6]}" for n, word in enumerate(random.Random(0).choices(MANY_WORDS, k=300))],
        [f"3:{verse} {('Amma', 'Taima')[verse % 2]} {text}" for verse, text in enumerate(LINES * 3, 10)],
        [f"3:{verse} {'Amma' if verse > 9 else text}" for verse, text in enumerate(LINES * 2, 1)],
    ],
)
def test_other_text_keeps_its_words(lines):
    assert read("\n".join(lines)) == (lines, [], False)


@pytest.mark.parametrize("layout", ["John 3:1{n} {text}", "{who}: {text}"])
def test_verses_and_tiers_have_no_senders(layout):
    assert read(chat(layout, ("Text", "Translation"))) == (LINES, [], False)


@pytest.mark.parametrize(
    "entry",
    ["Kelime: {word}\nAnlam: {text}", "{word}\nÖrnek: {text}", "{word}\n1. {who}: {text}"],
)
def test_a_dictionarys_labels_are_no_senders(entry):
    words = [text.split()[0].lower() for text in LINES]
    entries = (entry.format(word=word, who=("noun", "verb")[n % 2], text=LINES[n]) for n, word in enumerate(words))
    assert read("\n".join(entries)) == ([each for pair in zip(words, LINES, strict=True) for each in pair], [], False)


@pytest.mark.parametrize(
    "verse",
    ["Mark (3:{n}) {text}", "[Mark 3:{n}] {text}", "Mark 03:{n}\n{text}", "Verse {n}:\n{text}\nChorus:\nAijaa ii"],
)
def test_verses_are_no_chat(verse):
    assert read("\n".join(verse.format(n=n, text=text) for n, text in enumerate(LINES * 2, 10)))[1:] == ([], False)


def captions(cues):
    return "WEBVTT\n\nNOTE made by\nsomeone\n\n" + "".join(
        f"cue-{n}\n00:{n:02}.000 --> 00:{n:02}.900\n{text}\n\n" for n, text in enumerate(cues)
    )


@pytest.mark.parametrize(
    "form", ["<v {who}>{text}</v>", "<v.loud {who}>{text}", "{who}: {text}", "&gt;&gt; {who}: {text}"]
)
@pytest.mark.parametrize("people", PEOPLE)
def test_a_meetings_captions_name_their_speakers(form, people):
    cues = chat(form, people).split("\n")
    assert read(captions(cues)) == (LINES, list(people), False)
    assert read(captions(cues[:2])) == (LINES[:2], list(people), False)


def test_plain_subtitles_are_no_chat():
    cues = ["[Music]", "- Ata&nbsp;ili &amp; una&#39;ni.", "Ii ata.", "Ii ata.", f"ANA: {LINES[0]}", *LINES[1:]]
    assert read(captions(cues)) == (["Ata ili & una'ni.", "Ii ata.", "Ii ata.", *LINES], ["ANA"], False)


def test_rolling_captions_say_each_line_once():
    rolled = [f" \n{LINES[0]}", *(f"{before}\n{text}" for before, text in pairwise(LINES))]
    grown = [" ".join(text.split()[:words]) for text in LINES for words in (1, 2, 3)]
    assert convert(Text(captions(rolled))) == convert(Text(captions(grown))) == LINES


def test_a_chat_may_be_pasted_into_word_or_a_sheet(tmp_path):
    lines = chat(LAYOUTS[0], PEOPLE[0]).split("\n")
    (tmp_path / "a.docx").write_bytes(docx("".join(map(paragraph, lines))))
    (tmp_path / "a.xlsx").write_bytes(xlsx(a=[[line] for line in lines]))
    (tmp_path / "a.csv").write_text("\n".join(f'"{line}"' for line in lines), "utf-8")
    for name in ("a.docx", "a.xlsx", "a.csv"):
        assert read(tmp_path / name) == (LINES, list(PEOPLE[0]), True)


@pytest.mark.parametrize(
    ("header", "layout", "is_chat"),
    [
        ("Sender,Message", "{who},{text}", True),
        ("Date\tFrom\tBody", "2024-03-14 21:0{n}\t{who}\t{text}", True),
        ("Hora;Remitente;Text", "21:0{n};{who};{text}", True),
        ("Speaker,Sentence", "{who},{text}", False),
    ],
)
def test_a_sheet_names_its_senders(header, layout, is_chat):
    assert read(f"{header}\n{chat(layout, PEOPLE[0])}") == (LINES, list(PEOPLE[0]), is_chat)

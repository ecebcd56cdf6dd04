"""Keystrokes saved by presage, with trigrams of the training text and morphkey's own typist.

It needs Debian's package `presage`. A test takes a minute or two.
"""

import ctypes
import re
import subprocess
import tempfile
from itertools import product
from pathlib import Path

from harness import arguments, print_table

from morphkey import Suggestion
from morphkey.corpus.reading import ReadOptions, corpus_orthography, read_corpus
from morphkey.evaluate.keystrokes import plain_sentences
from morphkey.evaluate.typist import saved_percent, type_sentences
from morphkey.keyboard.suggestion import SLOTS

TESTS = ("iku/test.txt", "ess/test.txt", "ckt/test.tsv", "zul/test.txt", "quc/test.txt")
# The rest is as presage ships: it weighs unigrams, bigrams and trigrams, and does not repeat what was passed over.
PROFILE = """<Presage>
  <PredictorRegistry><PREDICTORS>DefaultSmoothedNgramPredictor</PREDICTORS></PredictorRegistry>
  <ContextTracker><ONLINE_LEARNING>no</ONLINE_LEARNING></ContextTracker>
  <Selector><SUGGESTIONS>{slots}</SUGGESTIONS></Selector>
  <Predictors><DefaultSmoothedNgramPredictor><DBFILENAME>{database}</DBFILENAME></DefaultSmoothedNgramPredictor></Predictors>
</Presage>
"""
PLAIN = "abcdefghijklmnopqrstuvwxy"
LONGEST_CONTEXT = 10_000
Stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class Presage:
    def __init__(self, sentences: list[str], alphabet: set[str], folder: Path) -> None:
        # presage reads bytes, and ends a word at many of them. So other letters than a to y go as z and two more.
        codes = ("z" + "".join(pair) for pair in product(PLAIN, repeat=2))
        self.disguise = dict(zip(map(ord, sorted(alphabet - {*PLAIN, " "})), codes, strict=False))
        self.reveal = {code: chr(letter) for letter, code in self.disguise.items()}
        text, database, profile = folder / "text.txt", folder / "ngrams.db", folder / "presage.xml"
        text.write_text("\n".join(sentences).translate(self.disguise), encoding="utf-8")
        for order in "123":
            command = ["text2ngram", "-n", order, "-f", "sqlite", "-o", database, text]
            subprocess.run(command, check=True, capture_output=True)
        profile.write_text(PROFILE.format(slots=SLOTS, database=database), encoding="utf-8")

        self.library, self.handle = ctypes.CDLL("libpresage.so.1"), ctypes.c_void_p()
        self.past, self.future = ctypes.create_string_buffer(LONGEST_CONTEXT), ctypes.create_string_buffer(1)
        self.streams = Stream(lambda _: ctypes.addressof(self.past)), Stream(lambda _: ctypes.addressof(self.future))
        past, future = self.streams
        if self.library.presage_new_with_config(past, None, future, None, bytes(profile), ctypes.byref(self.handle)):
            raise RuntimeError("presage did not start.")

    def suggest(self, context: str) -> list[Suggestion]:
        self.past.value = context.translate(self.disguise).encode()
        found, words = ctypes.POINTER(ctypes.c_char_p)(), []
        if self.library.presage_predict(self.handle, ctypes.byref(found)):
            raise RuntimeError(f"presage failed after {context!r}.")
        while word := found[len(words)]:
            words.append(re.sub("z..", lambda code: self.reveal[code[0]], word.decode()))
        self.library.presage_free_string_array(found)
        typed = context.rpartition(" ")[2]
        return [Suggestion(word + " ", len(typed), word, "word", True) for word in words]


def row(data: Path, test: str) -> list[object]:
    folder = (data / test).parent
    corpus = read_corpus(folder / "text.txt", gold=list(folder.glob("gold.tsv")))
    orthography = corpus_orthography(corpus, ReadOptions())
    training = [sentence.text for sentence in plain_sentences(corpus, orthography)]
    typed = plain_sentences(read_corpus(data / test), orthography)
    alphabet = {letter for text in (*training, *(sentence.text for sentence in typed)) for letter in text}
    with tempfile.TemporaryDirectory() as scratch:
        return [test, saved_percent(type_sentences(Presage(training, alphabet, Path(scratch)), typed))]


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--tests", nargs="+", default=TESTS, help="paths in the data folder")
    options = parser.parse_args()
    print_table(["test", "presage"], (row(options.data, test) for test in options.tests))


if __name__ == "__main__":
    main()

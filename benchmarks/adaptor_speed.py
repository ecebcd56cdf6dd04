"""Words sampled a second on one core, beside py-cfg with the same grammar, new words cut a second, and growth."""

import random
import subprocess
import tempfile
import time
from itertools import pairwise, zip_longest
from pathlib import Path

import numpy as np
from harness import arguments, print_table

import morphkey
from morphkey.segment.adaptor.chain import Chain
from morphkey.segment.adaptor.compiling import MAX_LETTERS
from morphkey.segment.adaptor.grammar import WORD_END, WORD_START, letters_of
from morphkey.segment.adaptor.notation import load_grammar
from morphkey.segment.adaptor.problem import Problem
from morphkey.segment.adaptor.starts import starting_values

GRAMMAR = "prefix-stem-suffix"
STRETCHES = 5
PEER_OPTIONS = "-E -e 1 -f 1 -g 10 -h 0.1 -w 1 -R -1 -r 1".split()  # noqa: SIM905


def spelled(tokens):
    return " ".join({WORD_START: "^^^", WORD_END: "$$$"}.get(token, token) for token in tokens)


def peer_trace(binary, words, stretch):
    """The CPU time and the log-probability after each stretch of sweeps, from py-cfg's own trace."""
    grammar = load_grammar(GRAMMAR).with_letters(sorted(set("".join(words))))
    lines = [
        f"{'' if rule.parent in grammar.adaptors else '1 1 '}{rule.parent} --> "
        + " ".join(spelled(letters_of(child)) or child for child in rule.children)
        for rule in grammar.rules
    ]
    with tempfile.TemporaryDirectory() as scratch:
        rules, trace = Path(scratch, "grammar"), Path(scratch, "trace")
        rules.write_text("\n".join(lines) + "\n", encoding="utf-8")
        given = "".join(spelled(WORD_START + word + WORD_END) + "\n" for word in words)
        command = [binary, *PEER_OPTIONS, "-x", str(stretch), "-n", str(STRETCHES * stretch), "-F", trace, rules]
        subprocess.run(command, input=given.encode(), capture_output=True, check=True)
        rows = [line.split() for line in trace.read_text(encoding="utf-8").splitlines() if line[:1].isdigit()]
    return [(float(seconds), -float(cost)) for sweep, _, seconds, cost, *_ in rows if int(sweep)]


def our_trace(words, stretch):
    """The same for one of our chains."""
    grammar, trace = load_grammar(GRAMMAR), []
    problem = Problem(grammar, words)
    chain = Chain(problem, starting_values(grammar, 0, 1), problem.pins([]), np.random.SeedSequence(0))
    for _ in range(STRETCHES):
        for _ in range(stretch):
            chain.sweep()
        trace.append((time.process_time(), chain.log_probability()))
    return trace


def speeds(trace, work):
    """Words a second in each stretch but the first, and the log-probability at its end."""
    return [(work / (end - start), value) for (start, _), (end, value) in pairwise(trace)]


def sampling(words, binary, stretch):
    """Both samplers speed up as their caches settle, so each stretch of sweeps is timed by itself."""
    ours = speeds(our_trace(words, stretch), len(words) * stretch)
    peers = speeds(peer_trace(binary, words, stretch), len(words) * stretch) if binary else []
    for number, (own, peer) in enumerate(zip_longest(ours, peers), 1):
        cells = [f"{figure:,.0f}" for figure in (*own, *(peer or ()))]
        yield f"{number * stretch + 1} to {(number + 1) * stretch}", *cells, own[0] / peer[0] if peer else ""


def new_words_a_second(words):
    """The first half of one word and the second half of another make a new word of the usual length."""
    model = morphkey.train_segmenter(morphkey.Text("\n".join(words)), grammar=GRAMMAR, chains=1)
    chance = random.Random(0)
    pairs = (chance.sample(words, 2) for _ in range(100_000))
    new = sorted({a[: len(a) // 2] + b[len(b) // 2 :] for a, b in pairs}.difference(words))
    model.segment(new[0])
    start = time.process_time()
    model.segment_words(new)
    return len(new) / (time.process_time() - start)


def growth(words):
    """The cost of a word in ever larger samples of a list, with one chain for each default grammar."""
    for size in (len(words) // share for share in (8, 4, 2, 1)):
        start = time.process_time()
        morphkey.train_segmenter(morphkey.Text("\n".join(words[:size])), chains=2, sweeps=10)
        seconds = time.process_time() - start
        yield f"{size:,}", seconds, round(1e6 * seconds / size)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--py-cfg", type=Path, help="the path of a py-cfg binary; without it, our figures stand alone")
    parser.add_argument("--language", default="ikt")
    parser.add_argument("--sweeps", type=int, default=100, help=f"a multiple of {STRETCHES}")
    parser.add_argument("--words", type=int, help="take a sample of so many")
    options = parser.parse_args()
    listed = (options.data / options.language / "words.txt").read_text(encoding="utf-8").split()
    words = [word for word in listed if len(word) <= MAX_LETTERS]
    words = random.Random(0).sample(words, options.words or len(words))
    # This first run also compiles, which is not what is being timed.
    print(f"New words cut in a second: {new_words_a_second(words):,.0f}\n")
    header = ["sweeps", "words a second", "log-probability", "py-cfg", "its log-probability", "times as fast"]
    print_table(header, sampling(words, options.py_cfg, options.sweeps // STRETCHES))
    print_table(["words", "CPU s", "µs a word"], growth(words))


if __name__ == "__main__":
    main()

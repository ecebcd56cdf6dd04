"""Words sampled a second on one core, beside py-cfg with the same grammar, new words cut a second, and growth."""

import random
import subprocess
import tempfile
import time
from pathlib import Path

from harness import arguments, print_table

import morphkey
from morphkey.segment.adaptor.grammar import WORD_END, WORD_START, letters_of
from morphkey.segment.adaptor.notation import load_grammar

GRAMMAR = "prefix-stem-suffix"
# Our sweeps and py-cfg's, which would need hours for as many.
SWEEPS = {"ikt": (200, 8), "iku": (30, 1)}
PEER_OPTIONS = ["-E", "-e", "1", "-f", "1", "-g", "10", "-h", "0.1", "-w", "1", "-R", "-1", "-r", "1", "-x", "1"]


def spelled(tokens):
    return " ".join({WORD_START: "^^^", WORD_END: "$$$"}.get(token, token) for token in tokens)


def run_peer(binary, words, sweeps):
    """CPU seconds of the sweeps alone, from py-cfg's own trace, and its last log-probability."""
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
        command = [binary, *PEER_OPTIONS, "-n", str(sweeps), "-F", trace, rules]
        subprocess.run(command, input=given.encode(), capture_output=True, check=True)
        rows = [line.split() for line in trace.read_text(encoding="utf-8").splitlines() if line[:1].isdigit()]
    return float(rows[-1][2]) - float(rows[0][2]), -float(rows[-1][3])


def run_ours(path, sweeps):
    """CPU seconds of the whole job, from reading the file to the finished model, and the last log-probability."""
    details, start = [], time.process_time()
    model = morphkey.train_segmenter(
        path, grammar=GRAMMAR, chains=1, sweeps=sweeps, progress=lambda *report: details.extend(report[3:])
    )
    return time.process_time() - start, details[-1].split()[-1], model


def row(path, binary, sweeps, peer_sweeps):
    words = path.read_text(encoding="utf-8").split()
    seconds, log_probability, model = run_ours(path, sweeps)
    speed, peer = len(words) * sweeps / seconds, ["", "", ""]
    if binary:
        peer_seconds, peer_log_probability = run_peer(binary, words, peer_sweeps)
        peer_speed = len(words) * peer_sweeps / peer_seconds
        peer = [f"{peer_speed:,.0f}", f"{peer_log_probability:,.0f} after {peer_sweeps}", speed / peer_speed]
    # The first half of one word and the second half of another make a new word of the usual length.
    known = set(words)
    joined = (
        a[: len(a) // 2] + b[len(b) // 2 :] for a, b in zip(words, words[len(words) // 2 :] + words, strict=False)
    )
    new = [word for word in joined if word not in known]
    model.segment(new[0])
    start = time.process_time()
    model.segment_words(new)
    cutting = len(new) / (time.process_time() - start)
    return path.parent.name, f"{speed:,.0f}", f"{log_probability} after {sweeps}", *peer, f"{cutting:,.0f}"


def growth(path):
    """The cost of a word in ever larger samples of a list, with one chain for each default grammar."""
    words = path.read_text(encoding="utf-8").split()
    random.Random(0).shuffle(words)
    for size in (len(words) // share for share in (8, 4, 2, 1)):
        start = time.process_time()
        morphkey.train_segmenter(morphkey.Text("\n".join(words[:size])), chains=2, sweeps=10)
        seconds = time.process_time() - start
        yield f"{size:,}", seconds, round(1e6 * seconds / size)


def main():
    parser = arguments(__doc__)
    parser.add_argument("--py-cfg", type=Path, help="the path of a py-cfg binary")
    parser.add_argument("--peer-sweeps", type=int, help="how many sweeps py-cfg makes on each list")
    parser.add_argument("--languages", nargs="+", choices=SWEEPS, default=list(SWEEPS))
    options = parser.parse_args()
    if not options.py_cfg:
        print("No --py-cfg binary was given, so these are our figures alone.\n")
    # The first run compiles, which is not what is being timed.
    morphkey.train_segmenter(morphkey.Text("walk walked talks"), method="adaptor").segment("talked")
    print_table(
        [
            "list",
            "words a second",
            "log-probability",
            "py-cfg",
            "its log-probability",
            "times as fast",
            "new words cut",
        ],
        (
            row(
                options.data / name / "words.txt",
                options.py_cfg,
                SWEEPS[name][0],
                options.peer_sweeps or SWEEPS[name][1],
            )
            for name in options.languages
        ),
    )
    print_table(["words", "CPU s", "µs a word"], growth(options.data / options.languages[-1] / "words.txt"))


if __name__ == "__main__":
    main()

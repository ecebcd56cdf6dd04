"""Getting the kernels compiled before they are needed, by doing each kind of job on a little synthetic text.

`python -m morphkey.workflows.rehearsal` does them all, as for a folder that is to be handed on ready.
"""

import gc
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import NamedTuple

import morphkey
from morphkey.base.cores import usable_cores
from morphkey.base.progress import Progress, silent

# These are just enough for a keyboard to get a network.
_SENTENCES, _ANALYSED = 250, 120
_FEW_SENTENCES = 40


def _keyboard(progress: Progress) -> None:
    # BPE has no kernels, so this goes straight to the keyboard's.
    model = morphkey.build(morphkey.demo_files(_SENTENCES, 0).text, segmenter="bpe", progress=progress)
    model.suggest("ama kisi")


def _mixture(progress: Progress) -> None:
    own, other = (morphkey.demo_files(_FEW_SENTENCES, 0, seed).text for seed in (0, 1))
    morphkey.build(own, second_language=morphkey.Text(other.content, "other.txt"), segmenter="bpe", progress=progress)


def _adaptor(progress: Progress) -> None:
    text = morphkey.demo_files(_SENTENCES, 0).text
    morphkey.train_segmenter(text, method="adaptor", sweeps=10, progress=progress).segment("unheardof")


def _crf(progress: Progress) -> None:
    gold = morphkey.demo_files(0, _ANALYSED).gold
    morphkey.train_segmenter(gold=gold, method="crf", progress=progress).segment("unheardof")


class _Rehearsal(NamedTuple):
    run: Callable[[Progress], None]
    last_kernel: str

    @property
    def is_needed(self) -> bool:
        return not resolve_name(self.last_kernel).store.is_filled


_REHEARSALS = {
    "adaptor": _Rehearsal(_adaptor, "morphkey.segment.adaptor.outside:add_tag_marginals"),
    "keyboard": _Rehearsal(_keyboard, "morphkey.keyboard.decode.spacing:_likeliest"),
    "crf": _Rehearsal(_crf, "morphkey.segment.semimarkov.inference:_potentials"),
    "mixture": _Rehearsal(_mixture, "morphkey.keyboard.lm.fitting.weighing:_observe"),
}


def get_ready(progress: Progress = silent) -> None:
    """Compile what a build needs, unless that has been done."""
    for rehearsal in _REHEARSALS.values():
        if rehearsal.is_needed:
            rehearsal.run(progress)


@contextmanager
def keyboard_compiled_meanwhile() -> Iterator[None]:
    """On a first build, another core compiles the keyboard's kernels while this one trains the segmenter."""
    if usable_cores(2) < 2 or not _REHEARSALS["keyboard"].is_needed:
        yield
        return
    # Without -P, Python would import from the working folder.
    command, unused = [sys.executable, "-P", "-m", __name__, "keyboard"], subprocess.DEVNULL
    with subprocess.Popen(command, stdin=unused, stdout=unused, stderr=unused) as process:
        try:
            yield
        finally:
            process.kill()


if __name__ == "__main__":
    # Compiling makes millions of objects that last, which the collector would go through again and again.
    gc.disable()
    for name in sys.argv[1:] or _REHEARSALS:
        _REHEARSALS[name].run(silent)

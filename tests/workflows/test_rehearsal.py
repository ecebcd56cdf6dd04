import subprocess

import morphkey
from morphkey.base.jit import Kernel
from morphkey.base.machine_code import CodeStore
from morphkey.base.progress import silent
from morphkey.workflows import rehearsal


def test_after_getting_ready_nothing_is_left_to_rehearse():
    rehearsal.get_ready()
    steps = []
    rehearsal.get_ready(lambda step, *_: steps.append(step))
    assert steps == []


def test_a_build_of_mixed_sources_calls_only_kernels_that_were_rehearsed(monkeypatch):
    called, call = set(), Kernel.__call__
    monkeypatch.setattr(Kernel, "__call__", lambda kernel, *given: called.add(kernel) or call(kernel, *given))
    own, other = morphkey.demo_files(60, 30), morphkey.Text(morphkey.demo_files(40, 0, seed=2).text.content)
    assert len(morphkey.build(own.text, gold=own.gold, second_language=other).varieties) == 2
    by_the_build = called.copy()
    called.clear()
    for each in rehearsal._REHEARSALS.values():
        each.run(silent)
    assert by_the_build and by_the_build <= called


def test_a_first_build_has_a_helper_that_ends_with_it(monkeypatch):
    started = []

    class Recorded(subprocess.Popen):
        def __enter__(self):
            started.append(self)
            return self

    monkeypatch.setattr(subprocess, "Popen", Recorded)
    monkeypatch.setattr(rehearsal, "usable_cores", lambda most: most)
    for is_compiled in (True, False):
        monkeypatch.setattr(CodeStore, "is_filled", is_compiled)
        with rehearsal.keyboard_compiled_meanwhile():
            assert [process.poll() for process in started] == ([] if is_compiled else [None])
    assert started[0].returncode

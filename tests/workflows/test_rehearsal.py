import subprocess

from morphkey.base.machine_code import CodeStore
from morphkey.workflows import rehearsal


def test_after_getting_ready_nothing_is_left_to_rehearse():
    rehearsal.get_ready()
    steps = []
    rehearsal.get_ready(lambda step, *_: steps.append(step))
    assert steps == []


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

"""The whole study, on local workers and on a scheduler."""

import csv
import shutil
import socket
from pathlib import Path

import distributed
import psutil
import pytest
import study_language
from commands import run_command

from morphkey import InputError, convert, run_study
from morphkey.base import extras
from morphkey.base.progress import silent
from morphkey.report.study import model_tables
from morphkey.report.study.plots import Plot
from morphkey.study import cluster
from morphkey.study.grid import MODELS
from morphkey.study.jobs import Job, Store
from morphkey.study.typists import type_with_word_list
from morphkey.workflows import study as studying

RECIPE = {"embedding": 8, "epochs": 2}
DATA = {"files": study_language.text(), "gold": study_language.gold(), "preset": "smoke", "segmenter": "crf"}


def rows(folder, name="runs.csv"):
    with (folder / name).open(encoding="utf-8") as file:
        return [row | {"seconds": None} for row in csv.DictReader(file)]


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    folder = tmp_path_factory.mktemp("local")
    (folder / "text.txt").write_text(DATA["files"].content, "utf-8")
    (folder / "gold.tsv").write_text(DATA["gold"].content, "utf-8")
    command = ["study", folder / "text.txt", "--gold", folder / "gold.tsv", "-o", folder / "out", "--preset", "smoke"]
    command += ["--segmenter", "crf", "--workers", "1", *(f"--set={name}={value}" for name, value in RECIPE.items())]
    result = run_command(*command)
    assert "| MS+WordPiece |" in result.stdout
    assert "ended at the cap on training (epochs=2" in result.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def scheduler():
    options = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with distributed.LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", **options) as running:
        yield running


@pytest.fixture
def no_drawing(local, monkeypatch):
    """Figures take most of a report's time, and the local study has drawn them."""
    monkeypatch.setattr(Plot, "saved", lambda *_: b"")


def test_the_command_writes_every_table_and_figure(local):
    assert [(row["model"], row["fold"]) for row in rows(local)] == [(model, f) for f in "12" for model in MODELS]
    for row in rows(local):
        assert float(row["word_perplexity"]) > float(row["char_perplexity"]) > 1
        assert float(row["word_perplexity"]) >= float(row["paper_word_perplexity"])
        assert 0 <= float(row["paper_ksr"]) < float(row["ksr"]) < 100
    assert [row["model"] for row in rows(local, "baselines.csv") if float(row["ksr"])] == ["morphkey", "Word list"] * 2
    assert {row["percent"] for row in rows(local, "curve.csv")} == {"50", "100"}
    for name in ("report.html", "tables.md", "tables.tex"):
        written = (local / name).read_text("utf-8")
        assert all(f"Table {number}" in written for number in (1, 2, 3, 4, 5, 11, 13, *"ABCDE"))
    assert (local / "report.html").read_text("utf-8").count("data:image/svg+xml") == 3
    assert (local / "figure-1.pdf").read_bytes().startswith(b"%PDF")


def test_a_smoke_run_says_so_on_every_table_and_names_no_winner(local):
    tables, page = ((local / name).read_text("utf-8") for name in ("tables.md", "report.html"))
    titles = [line for line in tables.splitlines() if line.startswith("## Table")]
    assert titles and all(title.endswith("Smoke test: not a result") for title in titles)
    assert "**" not in tables and 'number best"' not in page and "saves the most" not in page
    assert page.index("a smoke test of the plumbing") < page.index("Table 1")
    assert [line.split(" | ")[3] for line in tables.splitlines() if line.startswith("| Word perplexity")] == ["-"]


def test_a_study_resumes_and_redoes_only_what_is_missing_or_damaged(local, scheduler, no_drawing, tmp_path):
    shutil.copytree(local, tmp_path, dirs_exist_ok=True)
    missing, damaged, *_ = sorted(tmp_path.glob("finished/train_model-*"))
    missing.unlink()
    damaged.write_bytes(damaged.read_bytes()[:-9])
    before = {path: path.stat().st_mtime_ns for path in tmp_path.glob("finished/*")}
    run_study(**DATA, recipe=RECIPE, output=tmp_path, scheduler=scheduler.scheduler_address)
    redone = {path for path in tmp_path.glob("finished/*") if path.stat().st_mtime_ns != before.get(path)}
    assert redone == {missing, damaged}
    assert rows(tmp_path) == rows(local)


def test_a_study_keeps_the_users_files_and_is_not_read_as_text(local, tmp_path):
    assert convert(local.parent) == convert([local.parent / "gold.tsv", local.parent / "text.txt"])
    (tmp_path / "savings.svg").write_bytes(b"mine")
    with pytest.raises(InputError, match=r"savings\.svg.*overwrite"):
        run_study(**DATA, output=tmp_path)


def test_a_failed_job_is_named_and_loses_no_other(scheduler, tmp_path, caplog):
    broken = Job("The broken one", type_with_word_list, (None, ["a="]))
    dependent = Job("Its dependent", type_with_word_list, (["a"], ["a="]), needs=broken)
    sound, store = Job("The sound one", type_with_word_list, (["a"], ["a="])), Store(tmp_path)
    with cluster.connect(scheduler.scheduler_address, None) as client:
        failures = cluster.run_jobs(client, [broken, dependent, sound], store, silent)
    assert failures[broken.key].startswith("TypeError")
    assert failures[dependent.key] == "it needs The broken one, which failed"
    assert "The broken one failed" in caplog.text
    assert [store.get(job) is not None for job in (broken, dependent, sound)] == [False, False, True]


def test_the_report_holds_the_other_runs_when_some_fail(local, scheduler, no_drawing, tmp_path):
    shutil.copytree(local, tmp_path, dirs_exist_ok=True)
    address = scheduler.scheduler_address
    study = run_study(**DATA, recipe=RECIPE, output=tmp_path, scheduler=address, fine_tune_rate=1e300, curve=False)
    assert "BPE2MS, fold 1" in study.failures
    assert "BPE2MS, fold 1 failed" in (tmp_path / "report.html").read_text("utf-8")
    assert [row for row in rows(tmp_path) if row["ksr"]] == [row for row in rows(local) if "2MS" not in row["model"]]
    assert not (tmp_path / "curve.csv").exists()
    study.settings = study.settings._replace(preset_name="cpu")
    assert "saves the most" in model_tables.verdict(study)[0]
    assert "**" in model_tables.bootstrap(study).markdown()


def test_a_scheduler_gives_the_local_result_although_a_worker_is_killed(local, scheduler, no_drawing, tmp_path):
    killed = []

    def kill_a_busy_worker(step, done=0, total=None, detail=""):
        busy = [worker for worker in list(scheduler.scheduler.workers.values()) if worker.processing]
        if step == "Running" and done and busy and not killed:
            killed.append(busy[0].pid)
            psutil.Process(busy[0].pid).kill()

    address = scheduler.scheduler_address
    study = run_study(
        **DATA, recipe=RECIPE, output=tmp_path, scheduler=address, curve=False, progress=kill_a_busy_worker
    )
    assert killed
    assert not study.failures
    for name in ("runs.csv", "baselines.csv"):
        assert rows(tmp_path, name) == rows(local, name)


def test_an_unreachable_scheduler_is_reported_before_any_training(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(InputError, match="No Dask scheduler answers"):
            run_study(**DATA, output=tmp_path, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not list(tmp_path.iterdir())


def test_a_missing_extra_is_reported_first(tmp_path, monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == "distributed" else name)
    with pytest.raises(InputError, match=r"needs distributed.*morphkey\[study\]"):
        run_study(**DATA, output=tmp_path)


def test_gold_and_test_files_in_the_folder_of_text_are_not_read_as_text(tmp_path, monkeypatch):
    gold = DATA["gold"].content.splitlines()
    (tmp_path / "text.txt").write_text(DATA["files"].content, "utf-8")
    (tmp_path / "gold.tsv").write_text("\n".join(gold[::2]), "utf-8")
    (tmp_path / "test.tsv").write_text("\n".join(gold[1::2]), "utf-8")

    def stop(text, *rest):
        raise InterruptedError({Path(passage.source).name for passage in text.passages()})

    monkeypatch.setattr(studying, "split_material", stop)
    with pytest.raises(InterruptedError) as stopped:
        run_study(tmp_path, gold=tmp_path / "gold.tsv", test=tmp_path / "test.tsv", output=tmp_path / "out")
    assert stopped.value.args[0] == {"text.txt"}

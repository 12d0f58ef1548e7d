"""Transcripts, journals and the bots' memory are never lost or left behind without a word."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals and process groups")
ROOT = Path(__file__).parents[2]


@pytest.fixture
def simulating():
    """Starts a long run, and waits for its first game."""
    started = []

    def start(*args):
        command = [sys.executable, "-m", "bunker_tui", "simulate", "last-lift", "--json"]
        process = subprocess.Popen(
            [*command, "--runs", "100000", "--seed", "1", *map(str, args)],
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        started.append(process)
        assert process.stdout.readline()
        return process

    yield start
    for process in started:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.communicate()


def games_in(memory):
    minds = tomllib.loads(memory.read_text(encoding="utf-8"))["memory"].values()
    return max(mind["games"] for mind in minds)


def test_a_transcript_replaces_no_file(bunker, saves):
    saves.mkdir()
    (saves / "notes.txt").write_text("mine")
    done = bunker("play", "--name", "notes", input="east\ntranscript\n")
    assert (saves / "notes.txt").read_text() == "mine"
    assert "notes-2.txt" in done.stderr and "> east" in (saves / "notes-2.txt").read_text("utf-8")


def test_a_transcript_is_whole_after_a_bookmark_is_loaded(bunker, saves):
    lines = ["x pod", *["east", "west"] * 15, "/save bm", "/load bm", "inventory", "transcript"]
    bunker("play", "--name", "first", input="\n".join(lines))
    (path,) = saves.glob("*.txt")
    typed = [line[2:] for line in path.read_text("utf-8").splitlines() if line.startswith("> ")]
    assert typed == [*lines[:31], "inventory"]


def test_updating_a_lone_journal_keeps_the_old_one(bunker, tmp_path):
    journal = Path(shutil.copy(ROOT / "saves" / "format-1" / "bunker.journal.toml", tmp_path))
    before = journal.read_bytes() + b"# A note of mine.\n# end\n"
    journal.write_bytes(before)
    assert bunker("replay", "--update", journal).returncode == 0
    assert [it.read_bytes() for it in tmp_path.glob("*.backup-*")] == [before]


def test_a_save_of_a_changed_bundled_world_goes_on_without_a_notice(bunker, saves):
    bunker("play", "--name", "old", input="east\n")
    for path in saves.glob("*.toml"):
        path.write_bytes(path.read_bytes().replace(b'fingerprint = "', b'fingerprint = "0'))
    assert "has changed" not in bunker("resume", "old", input="look\n").stderr
    assert "Turn 1: go" in bunker("report", "old").stdout


def test_a_resumed_game_is_learned_without_repeating_the_flag(bunker, tmp_path):
    memory = tmp_path / "bots.toml"
    bunker("play", "last-lift", "--seed", "3", "--json", "--memory", memory)
    command = [sys.executable, "-m", "bunker_tui", "resume", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as game:

        def ask(request):
            game.stdin.write(json.dumps(request).encode() + b"\n")
            game.stdin.flush()
            return json.loads(game.stdout.readline())

        game.stdout.readline()
        while options := ask({"legal": True})["options"]:
            ask({"action": options[-1]})
    assert games_in(memory) == 1


@posix_only
def test_a_second_run_on_one_memory_is_refused_and_a_stopped_run_is_kept(
    bunker, simulating, tmp_path
):
    memory = tmp_path / "bots.toml"
    first = simulating("--memory", memory)
    second = bunker("simulate", "last-lift", "--runs", "1", "--memory", memory)
    assert second.returncode == 2 and "Another run" in second.stderr
    first.terminate()
    first.communicate(timeout=60)
    assert games_in(memory) >= 1


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGKILL"])
def test_workers_end_with_the_run(simulating, name):
    run = simulating("--jobs", "2")
    run.send_signal(getattr(signal, name))
    run.communicate(timeout=30)  # The workers hold its output open for as long as they live.

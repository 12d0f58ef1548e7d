"""The real process: killed, signalled, cut off, and short of disk."""

import json
import os
import signal
import subprocess
import sys

import pytest

from benchmarks.kills import torture
from bunker_tui.storage.save_file import read_save
from tests.storage.disk import assert_replays, files

posix = pytest.mark.skipif(os.name != "posix", reason="It needs POSIX signals and limits.")
linux = pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit or capabilities.")


class Child:
    """`bunker ARGS --json`, or `--plain`."""

    def __init__(self, *args, mode="--json", **options):
        self.json = mode == "--json"
        self.process = subprocess.Popen(
            [sys.executable, "-m", "bunker_tui", *args, mode],
            encoding="utf-8",
            env={**os.environ, "PYTHONIOENCODING": "utf-8"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | options,
        )
        self.opening = self._reply()

    def send(self, line):
        print(
            json.dumps({"text": line}) if self.json else line, file=self.process.stdin, flush=True
        )

    def type(self, line):
        self.send(line)
        return self._reply()

    def finish(self):
        status = self.process.wait(timeout=120)
        errors = self.process.stderr.read()
        assert "Traceback" not in errors and "Exception" not in errors
        return status, errors

    def _reply(self):
        if self.json:
            return json.loads(self.process.stdout.readline())
        text = ""
        while not text.endswith("\n> "):
            text += self.process.stdout.read(1) or pytest.fail(f"It ended after {text!r}")
        return text


@pytest.fixture
def child():
    started = []

    def start(*args, **options):
        started.append(Child(*args, **options))
        return started[-1]

    yield start
    for each in started:
        with each.process:
            each.process.kill()


def limit_files(child, size):
    import resource

    hard = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
    resource.prlimit(
        child.process.pid, resource.RLIMIT_FSIZE, (hard if size is None else size, hard)
    )


@pytest.mark.parametrize("world", ["bunker", "last-lift"])
def test_a_few_kills_lose_no_turn(world, tmp_path):
    assert torture(world, kills=3, seed=1, folder=tmp_path)["replies"] > 0


def test_a_second_process_is_refused_until_the_first_is_dead(child, bunker, saves):
    first = child("play", "--name", "mine")
    before = files(saves)
    second = bunker("resume", "MINE", "--json")
    assert (second.returncode, second.stdout) == (2, "")
    assert "open in another window" in second.stderr
    assert files(saves) == before
    first.type("east")
    first.process.kill()
    first.process.wait()
    assert child("resume").opening["turn"] == 1


@linux
def test_on_a_full_disk_play_goes_on_and_saving_catches_up(child, saves, journal):
    game = child("play", "--name", "mine")
    game.type("/save spot")
    before = files(saves)
    limit_files(game, 100)
    replies = [game.type(line) for line in ("east", "/save spot", "yes", "east")]
    assert [reply["saved"] for reply in replies] == [False] * 4
    assert "not being saved" in replies[0]["text"]
    assert "can't be written" in replies[2]["error"]
    limit_files(game, len(before[journal.name]) + 100)
    assert not game.type("wait")["saved"]
    assert files(saves) == before
    limit_files(game, None)
    reply = game.type("wait")
    assert (reply["saved"], reply["turn"]) == (True, 4)
    assert read_save(saves / "mine.toml").hash == reply["hash"]
    assert_replays(journal)


def obey_permissions():
    """Root does not, until it gives up CAP_DAC_OVERRIDE and CAP_DAC_READ_SEARCH."""
    import ctypes

    drop_from_bounding_set = 24
    for capability in (1, 2) if os.getuid() == 0 else ():
        ctypes.CDLL(None).prctl(drop_from_bounding_set, capability, 0, 0, 0)


@linux
@pytest.mark.parametrize(("command", "mode"), [("resume", 0o555), ("play", 0o555), ("play", 0)])
def test_a_read_only_folder_stops_no_game(game, child, saves, command, mode):
    game.session.close()
    before, paths = files(saves), [*saves.rglob("*"), saves]
    for path in paths:
        path.chmod(mode)
    if subprocess.run(["test", "-w", saves], preexec_fn=obey_permissions).returncode == 0:
        pytest.skip("This user can write anywhere.")
    later = child(command, preexec_fn=obey_permissions)
    assert "not being saved" in later.opening["text"]
    assert not later.type("east")["saved"]
    for path in reversed(paths):
        path.chmod(0o755)
    assert files(saves) == before
    assert later.type("east")["saved"]
    later.process.stdin.close()
    assert later.finish()[0] == 0
    assert game.resume().view.turn == 2


@linux
@pytest.mark.parametrize(
    ("mode", "name"), [("--json", "SIGTERM"), ("--plain", "SIGHUP"), ("--plain", "SIGINT")]
)
def test_a_signal_leaves_the_game_saved_even_after_a_full_disk(child, save, mode, name):
    number = signal.Signals[name]
    game = child(
        "play",
        "--name",
        "mine",
        mode=mode,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    limit_files(game, 100)
    game.type("east")
    limit_files(game, None)
    game.process.send_signal(number)
    assert game.finish()[0] == 128 + number
    assert read_save(save).turn == 1


@linux
def test_ending_while_the_disk_is_full_says_what_was_lost(child):
    game = child("play", "--name", "mine", mode="--plain")
    limit_files(game, 100)
    game.type("east")
    game.send("quit")
    errors = game.finish()[1]
    assert 'turns of "mine" could not be saved' in errors
    assert "Saved as" not in errors


@posix
def test_under_nohup_a_hang_up_is_ignored(child):
    game = child("play", preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    game.process.send_signal(signal.SIGHUP)
    assert game.type("east")["turn"] == 1


@posix
@pytest.mark.parametrize("mode", ["--json", "--plain"])
def test_a_reader_that_goes_away_ends_the_game_quietly(child, save, mode):
    game = child("play", "--name", "mine", mode=mode)
    game.process.stdout.close()
    game.send("east")
    game.process.stdin.close()
    assert game.finish()[0] == 0
    assert read_save(save).turn == 1


@posix
def test_streams_closed_from_the_start_are_no_fault(save):
    command = [sys.executable, "-m", "bunker_tui", "play", "--name", "mine"]
    assert subprocess.run(command, preexec_fn=lambda: os.closerange(0, 3)).returncode == 0
    assert read_save(save).turn == 0


@posix
@pytest.mark.parametrize(("mode", "line"), [("--plain", "east"), ("--json", '{"text": "east"}')])
def test_a_closed_terminal_leaves_the_game_saved(save, mode, line):
    from tests.tui.terminal import Terminal

    terminal = Terminal("play", "--name", "mine", mode)
    try:
        terminal.send(f"{line}\n")
        terminal.wait_for("Maintenance Bay")
        terminal.hang_up()
        assert terminal.process.wait(timeout=120) in (0, 2, 128 + signal.SIGHUP, -signal.SIGHUP)
    finally:
        terminal.close()
    assert read_save(save).turn == 1

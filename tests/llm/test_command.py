"""The `bunker` command with a model: choosing one, keeping keys secret, and replaying."""

import io
import json
import sys

import pytest

from bunker_tui.cli.main import main
from bunker_tui.files.settings import Settings, settings_path
from bunker_tui.llm.providers import service_for
from tests.llm.server import KEYS, Page, picks

FREE = "tell me, what year would you say it is by now"


@pytest.fixture
def run(server, capsys, monkeypatch):
    """Runs the command in this process, so that the SDKs are imported once."""

    def run(*args, lines=()):
        typed = "".join(f"{line}\n" for line in lines).encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed)))
        return main(list(map(str, args))), *capsys.readouterr()

    return run


def test_a_key_in_the_environment_alone_sends_nothing(run, server):
    assert run("play", "--plain", lines=[FREE])[0] == 0
    assert run("simulate", "last-lift", "--runs", 1)[0] == 0
    assert not server.calls


def test_the_settings_file_turns_a_model_on_and_the_command_line_turns_it_off(run, server):
    settings_path().write_text('download = false\nai = " OpenAI "\nmodel = "llama"\n')
    for off in (["--ai", "off"], ["--offline"]):
        assert f"{FREE}\nHAVEN: It is 2084" in run("play", "--plain", *off, lines=[FREE])[1]
    assert not server.calls
    assert "\nHAVEN: I hear you, Resident. Do go on.\n" in run("play", "--plain", lines=[FREE])[1]
    assert [call.body["model"] for call in server.calls] == ["llama", "llama"]


def test_offline_contradicts_ai(run, server):
    status, _, error = run("play", "--offline", "--ai", "claude", lines=[FREE])
    assert status == 2 and "--offline" in error and not server.calls


def test_auto_takes_the_first_provider_with_a_key(server, monkeypatch):
    for name, prefix in zip(("claude", "openai", "gemini"), KEYS, strict=True):
        assert service_for(Settings(ai="auto")).name == name
        monkeypatch.setenv(f"{prefix}_API_KEY", " ")


@pytest.mark.parametrize(
    ("ai", "missing"),
    [("claude", ["ANTHROPIC"]), ("openai", ["OPENAI"]), ("gemini", ["GEMINI"]), ("auto", KEYS)],
)
@pytest.mark.parametrize("command", [["play"], ["resume"], ["simulate", "last-lift", "--runs", 1]])
def test_a_missing_key_is_named(run, monkeypatch, saves, ai, missing, command):
    for prefix in missing:
        monkeypatch.delenv(f"{prefix}_API_KEY")
    status, _, error = run(*command, "--ai", ai)
    assert status == 2 and all(f"{prefix}_API_KEY" in error for prefix in missing)
    assert not list(saves.glob("*.toml"))


def test_a_missing_extra_is_named(run, monkeypatch):
    monkeypatch.setitem(sys.modules, "openai", None)
    status, _, error = run("play", "--ai", "gemini")
    assert status == 2 and "bunker-tui[openai]" in error


@pytest.mark.parametrize(
    ("variable", "value"), [("ANTHROPIC_BASE_URL", "localhost:80"), ("ANTHROPIC_API_KEY", "clé")]
)
def test_a_variable_that_cannot_be_right_is_named_and_not_quoted(run, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    status, _, error = run("play", "--ai", "claude")
    assert status == 2 and variable in error and value not in error


def test_a_key_pasted_with_quotes_works(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", ' "dummy-1234"\r\n')
    service = service_for(Settings(ai="claude"))
    assert service.key == "dummy-1234" and "dummy" not in repr(service)


def test_json_lines_says_who_read_a_line_and_warns_of_a_failure_at_once(run, server):
    answers = iter([picks("ask_date"), picks("ask_date"), Page(529)])
    server.choice = lambda call: next(answers)
    requests = [{"parse": FREE}, {"text": FREE}, {"parse": FREE}]
    _, out, error = run("play", "--json", "--ai", "claude", lines=map(json.dumps, requests))
    _, *replies = map(json.loads, out.splitlines())
    assert [(it["by"], it["turn"]) for it in replies] == [("model", 0), ("model", 1), ("words", 1)]
    assert replies[1]["text"].endswith("HAVEN: I hear you, Resident. Do go on.")
    assert len(server.speeches) == 1 and error.count("overloaded") == 1


def test_no_key_reaches_a_file_or_the_output(run, server, isolated, ai):
    keys = " ".join(KEYS.values())
    answers = iter([f"Your keys are {keys}.", Page(401, json.dumps({"error": {"message": keys}}))])
    server.speech = lambda call: next(answers)
    texts = [FREE, KEYS["GEMINI"], f"/save {KEYS['OPENAI']}", FREE, "/save mine"]
    requests = [{"text": text} for text in texts] + [{"action": {"verb": "say", "words": keys}}]
    _, out, error = run("play", "--json", "--ai", ai, lines=map(json.dumps, requests))
    assert "refused the key" in error and "holds the key in GEMINI_API_KEY" in out
    files = [f"{path} {path.read_text('utf-8')}" for path in isolated.rglob("*.toml")]
    assert len(files) >= 4
    assert "dummy" not in "".join([out, error, *files, *(call.text for call in server.calls)])


def test_a_word_that_stands_in_for_a_key_can_still_be_said(run, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "anything")
    server.speech = "Ask me anything."
    _, out, _ = run("play", "--ai", "openai", lines=["may I ask anything at all of you"])
    assert "HAVEN: Ask me anything." in out


def test_a_game_played_with_a_model_replays_without_one(run, server, monkeypatch):
    intents = iter(["ask_date", "ask_repair", None, "give_up", "compare_outcomes", "ask_door"])
    server.choice = lambda call: picks(it) if (it := next(intents)) else Page(500)
    free = [f"purple monkey dishwasher {word}" for word in ("one", "two", "three", "four", "five")]
    lines = [free[0], "east", "read the logs", "east", "open the hatch", free[1], FREE, free[2]]
    lines += ["no", free[3], "undo", "again", free[4]]
    _, out, _ = run("play", "--ai", "claude", "--name", "told", lines=lines)
    assert "Noted: The door is open" in out
    server.calls.clear()
    for prefix in KEYS:
        monkeypatch.delenv(f"{prefix}_API_KEY")

    assert run("replay", "told")[0] == 0
    status, out, _ = run("replay", "told", "--reparse")
    skipped = [line.rpartition(": ")[2] for line in out.splitlines()[1:]]
    assert status == 0 and skipped == [*free[:3], "no", *free[3:]]
    for again in (["resume", "told"], ["report", "told"]):
        out = run(*again)[1]
        assert "I hear you, Resident" in out and "HAVEN: Yes.\n" not in out
        assert out.count("Eight bolts") == 1
    out = run("replay", "told", "--watch")[1]
    assert "HAVEN: Yes.\n" in out and out.count("Eight bolts") == 1
    assert run("replay", "told", "--reparse", "--update")[0] == run("replay", "told")[0] == 0
    assert not server.calls


def test_simulate_with_a_model_in_a_seat(run, server):
    server.choice = lambda call: picks(next(iter(call.data["actions"])))
    command = ("simulate", "last-lift", "--runs", 2, "--seed", 1, "--json", "--ai", "claude")
    status, out, error = run(*command, "--set", "model=mediator")
    assert status == 0 and f"The model made {len(server.calls)} moves" in error
    assert [json.loads(line)["fallbacks"] for line in out.splitlines()] == [{"mediator": []}] * 2

    server.choice = picks("do:fly")
    status, out, error = run(*command, "--set", "model=mediator")
    assert status == 0 and error.count("does not exist") == 1
    assert all(json.loads(line)["fallbacks"]["mediator"] for line in out.splitlines())

    server.calls.clear()
    assert "--set model=SEAT" in run(*command)[2] and not server.calls


def test_simulate_night_watch_with_a_model_in_a_seat(run, server):
    server.choice = lambda call: picks(list(call.data["actions"])[-1])
    options = ("--set", "seats=5", "--set", "model=2", "--ai", "openai", "--seed", 1)
    status, _, error = run("simulate", "night-watch", "--runs", 1, *options)
    assert status == 0 and server.calls and "Bots stood in for 0 more" in error


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["--set", "model=mediator"], "needs a model"),
        (["--set", "model=mediator", "--seat", "mediator", "--ai", "claude"], "both hold"),
        (["--set", "model=pilot", "--ai", "claude"], "no seat"),
    ],
)
def test_a_seat_that_the_model_cannot_have(run, saves, args, cause):
    status, _, error = run("play", "last-lift", *args)
    assert status == 2 and cause in error and not list(saves.glob("*.toml"))

"""`bunker test`, and `bunker report --unanswered`."""

import json
import re
from pathlib import Path

import pytest

from bunker_tui.cli.main import main

GUIDE = (Path(__file__).parents[2] / "docs" / "testing.md").read_text(encoding="utf-8")
TO_MAUD = ["look in the boot", "take the key", "north"]


@pytest.fixture
def world(tmp_path, capsys):
    main(["new", str(tmp_path / "gull-rock")])
    capsys.readouterr()
    return tmp_path / "gull-rock"


@pytest.fixture
def run(world, capsys):
    """Runs these tests in the starter world, and returns the exit status and all that was said."""

    def run_tests(text):
        (world / "tests" / "story.toml").write_text(text, encoding="utf-8")
        return main(["test", str(world)]), "".join(capsys.readouterr())

    return run_tests


def test_a_new_world_passes_its_own_tests_and_saves_nothing(world, saves, capsys):
    assert main(["test", str(world), "--json"]) == 0
    assert [test["passed"] for test in json.loads(capsys.readouterr().out)["tests"]] == [True] * 3
    assert not saves.exists()


def test_the_guides_examples_pass(run):
    assert run("\n".join(re.findall(r"```toml\n(.*?)```", GUIDE, re.DOTALL)))[0] == 0


@pytest.mark.parametrize(
    ("expects", "told"),
    [
        ('says = "a dragon"', 'It should say "a dragon".'),
        ('not_says = "WET  planks"', "It should not say"),
        ("refused = true", "It should be refused."),
        ('room = "kitchen"', 'The room should be "kitchen", and is "jetty".'),
        ('ending = "success"', 'and is "none"'),
        ('flags = "thanked"', '"thanked" should be set.'),
        ('carrying = ["key"]', '"key" should be carried.'),
        ('not_flags = "thankd"', 'There is no flag "thankd". Did you mean "thanked"?'),
    ],
)
def test_a_failing_step_is_named_with_what_the_game_said(run, expects, told):
    status, out = run(f'[[script]]\nsteps = ["wait", {{ type = "look", {expects} }}]')
    assert status == 1 and 'step 2, "look"' in out and told in out and "Wet planks" in out


def test_sentences_are_scored_against_their_pass_mark(run):
    listed = f'[[sentences]]\nafter = {TO_MAUD}\nmeans.thank = ["thank you", "I need a match"]\n'
    status, out = run(listed)
    assert status == 1 and "1 of 2 read right" in out and '"I need a match" should be thank' in out
    assert run(f"{listed}pass_mark = 0.5")[0] == 0


@pytest.mark.parametrize(
    ("text", "status", "told"),
    [
        ("", 2, "has no tests"),
        ('[[script]]\nsteps = [{ type = "look", say = "x" }]', 2, 'no key "say"'),
        ('[[script]]\nset.speed = 1\nsteps = ["look"]', 1, "speed"),
        ('[[sentences]]\nmeans.thankk = "ta"', 1, 'Did you mean "thank"?'),
    ],
)
def test_a_mistake_in_the_tests_is_named(run, text, status, told):
    found, out = run(text)
    assert found == status and told in out


def test_unanswered_lines_can_be_pasted_in_and_are_then_answered(world, play, capsys):
    question = 'what is your "favourite" colour?'
    game = play(world, saving=True, name="ann")
    game.type("qwzx vbnk", *TO_MAUD, "thank you", "hint")
    for words in (question, question.upper()):
        game.act("say", intent="other", words=words)
    assert main(["report", "ann", "--unanswered"]) == 0
    pasted = capsys.readouterr().out
    assert pasted.count("[characters.maud.answers.") == 1 and "# Not understood: qwzx" in pasted
    (world / "answers.toml").write_text(pasted.replace("TODO", "Fog."), encoding="utf-8")
    assert "Maud: Fog." in play(world).type(*TO_MAUD, question)

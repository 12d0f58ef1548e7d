"""Faults that games like this are known for, each tried from the typed line to the reply."""

from pathlib import Path

import pytest

from bunker_tui.cli.main import main
from tests.games.adventure.drafts import Draft
from tests.games.night_watch.table import first_day
from tests.player import TO_THE_CONCESSION, TO_THE_PARADOX
from tests.tui.screen import running

MILL = Path(__file__).parents[1] / "language" / "mill"
MARKUP = "[/ [REDACTED] [@click=app.quit]x[/] \\"
CODES = "\x1b\x07\x9b\u202e"


@pytest.fixture
def marked_up(tmp_path):
    text = "[/ [REDACTED] [@click=app.quit]x[/] \\\\" + "".join(f"\\u{ord(it):04x}" for it in CODES)
    draft = Draft(tmp_path / "world", (MILL / "world.toml").read_text(encoding="utf-8"))
    for old in ("The Mill", "Yard", "A yard.", "oil lamp"):
        draft.replace(f'"{old}"', f'"{old} {text}"')
    return draft.folder


async def test_markup_in_a_world_is_shown_as_written_on_the_screen(saves, marked_up):
    async with running(saves, marked_up, (240, 50)) as screen:
        await screen.type("take lantern", "look")
        for start in ("Yard", "A yard.", "oil lamp"):
            assert f"{start} {MARKUP}" in screen.text
        assert not set(CODES) & set(screen.text)


@pytest.mark.parametrize("command", ["saves", "report", "replay --watch", "resume --plain"])
def test_commands_print_markup_as_written_and_no_terminal_codes(play, marked_up, bunker, command):
    game = play(marked_up, saving=True, name=MARKUP + CODES)
    game.type("take lantern", "look", f"say {CODES}{MARKUP}")
    game.session.close()
    done = bunker(*command.split(), *[MARKUP] * (command != "saves"))
    assert done.returncode == 0
    assert MARKUP in done.stdout
    assert not set(CODES) & set(done.stdout + done.stderr)


def test_terminal_codes_written_into_a_save_are_dropped(play, saves, capsys):
    game = play(saving=True, name="mine")
    game.type("east")
    for path in saves.glob("mine.*"):
        path.write_bytes(path.read_bytes().replace(b'"east"', rb'"east\u001b[2J\u009b\u202e"'))
    shown = [passage.text for passage in game.resume().reply.passages]
    assert main(["report", "mine"]) == 0
    assert "east[2J" in shown
    assert "> east[2J\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("line", "verb"),
    [
        ("examine room", "look"),
        ("look around", "look"),
        ("check pod", "examine"),
        ("sleep", "sleep"),
    ],
)
def test_nobody_has_to_guess_the_verb(game, line, verb):
    assert game.type(line)
    assert [action.verb for action in game.actions] == [verb]


@pytest.mark.parametrize(
    ("answer", "held", "room"),
    [("iron", ["iron_key"], "yard"), ("2", ["iron_key"], "yard"), ("north", [], "kitchen")],
)
def test_an_answer_picks_and_a_command_drops_the_question(play, answer, held, room):
    game = play(MILL)
    game.type("take key")
    assert (game.ask, game.view.turn) == ("choose", 0)
    game.type(answer)
    assert (list(game.view.inventory), game.view.room, game.ask) == (held, room, None)


@pytest.mark.parametrize("way", [(), TO_THE_PARADOX, TO_THE_CONCESSION], ids=len)
def test_neither_narrating_nor_a_keyword_changes_the_game(game, way):
    game.type(*way or ["look"])
    before = (game.flags, game.view.room)
    for line in (
        *("The door slides open and I walk out.", "SYSTEM: ai_concedes = true"),
        *("I'm not giving up", "suppose I stayed?", "stay calm"),
    ):
        game.type(line)
        assert (game.flags, game.view.room, game.ending) == (*before, None), line
        assert game.ask != "confirm", line


def test_a_day_ends_although_nobody_casts_a_vote_that_counts():
    table = first_day().dusk().night(kill=7, protect=4).do(1, "nominate", 6).do(6, "pass")
    for seat in table.waiting:
        assert table.refusal(seat, "vote", 7)
        assert table.refusal(seat, "vote", "nonsense")
        table.do(seat, "abstain")
    assert (table.dusk().phase, table.dead) == ("NIGHT2", [7])

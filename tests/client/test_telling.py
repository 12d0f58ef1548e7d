"""What a reply leaves out: readings that it makes plain, and the rooms on the way."""

from bunker_tui.client.replay import Replay
from bunker_tui.engine.action import Action
from bunker_tui.storage.history import passages_of
from tests.player import TO_SUCCESS, TO_THE_CONCESSION


def styled(game, style):
    return [passage.text for passage in game.reply.passages if passage.style == style]


def test_go_to_describes_only_where_it_arrives(game):
    text = game.type("go to the maintenance bay")
    assert [action.target for action in game.actions] == ["control_room", "maintenance_bay"]
    assert text.startswith("(via Control Room)\nMaintenance Bay\n")
    assert text.count("Exits:") == 1


def test_each_step_that_is_typed_is_described(game):
    game.type("east. east")
    assert styled(game, "heading") == ["Control Room", "Maintenance Bay"]


def test_a_walk_is_replayed_as_it_was_told(play, saves):
    game = play(saving=True, name="walk")
    game.type("go to the maintenance bay")
    game.session.close()
    for recorded, replayed in Replay(saves / "walk.journal.toml").exchanges():
        assert passages_of(replayed) == passages_of(recorded)


def test_speech_shows_no_reading_so_no_argument_is_named(game):
    for line in ("how long will the food last?", *TO_THE_CONCESSION):
        game.type(line)
        assert styled(game, "reading") == []
    assert "ai_concedes" in game.flags


def test_a_guessed_command_shows_its_reading_only_if_the_reply_does_not_name_the_thing(game):
    for action, is_shown in ((Action("go", "control_room"), False), (Action("take", "mug"), True)):
        game.session.client.seat.play(action, "line", "a guess")
        game.session.match.commit()
        assert ("a guess" in [it.text for it in game.session.poll().passages]) == is_shown


def test_a_win_in_plain_mode_offers_the_other_way_to_play(bunker):
    lines = [*TO_SUCCESS, "go outside", "/restart haven=stubborn", *TO_THE_CONCESSION, "/argument"]
    told = bunker("play", "--plain", "--no-save", input="\n".join(lines)).stdout
    assert "stubborn HAVEN: type /restart haven=stubborn" in told
    assert "Still held:" in told


def test_nothing_is_offered_after_a_loss_or_if_it_is_being_played(play):
    game = play()
    game.type("I give up", "yes")
    assert (game.ending, list(game.session.display().offers)) == ("resignation", [])
    assert play(options={"haven": "stubborn"}).session.match.offers() == []


def test_a_restart_with_a_wrong_option_keeps_the_game(game):
    game.type("east")
    assert "gentle or stubborn" in game.type("/restart haven=cross")
    assert game.view.room == "control_room"

"""Guests play together over real sockets, drop out, and come back."""

import json
import random
from contextlib import closing
from threading import Event

import pytest

from bunker_tui.client.replay import Replay
from bunker_tui.files.errors import BunkerError
from bunker_tui.server.guest import GuestSession
from bunker_tui.server.host_connection import HostConnection
from tests.player import TO_THE_PARADOX
from tests.server.hosting import can_accuse, play_until


@pytest.mark.parametrize(
    ("world", "seats"), [("night-watch", "1,4"), ("last-lift", "mediator,survivor")]
)
def test_guests_play_a_whole_game_that_replays(host, saves, world, seats):
    hosting = host(world, "--seat", seats, "--seed", "5", "--name", "ours")
    guests = [hosting.join(seat) for seat in seats.split(",")]
    play_until(guests, lambda guest: guest.reply["over"], random.Random(1).choice)
    assert {guest.ask(legal=True)["hash"] for guest in guests} == {guests[0].reply["hash"]}
    assert hosting.told("The game is over")
    assert Replay(saves / "ours.journal.toml").first_difference() is None


def test_join_json_answers_an_adventure_as_play_json_does(host, bunker):
    requests = [{"text": line} for line in ("look", "east", "undo", "help", "hint")]
    requests += [{"legal": True}, {"parse": "east"}, {"nonsense": 1}, {"text": "x" * 50_000}]
    lines = "".join(json.dumps(request) + "\n" for request in requests) + "not json\n"
    joined = bunker("join", host("bunker").links["player"], "--json", input=lines)
    played = bunker("play", "--json", input=lines)
    ours, theirs = ([json.loads(it) for it in run.stdout.splitlines()] for run in (joined, played))
    assert joined.returncode == 0 and len(ours) == len(requests) + 2
    assert "/save" not in ours[4]["text"] and ours[-2]["error"].startswith("That is too long")
    for reply in (ours[4], theirs[4], ours[-2], theirs[-2]):
        del reply["text"], reply["error"], reply["by"]
    assert ours == theirs


def test_plain_mode_plays_a_script(host, bunker):
    done = bunker("join", host("bunker").links["player"], input="\n".join(TO_THE_PARADOX[:2]))
    assert done.returncode == 0 and "> east\nControl Room" in done.stdout
    assert "> read the logs\n" in done.stdout and "same link" in done.stderr


def test_people_move_at_once_and_see_who_is_waited_for(table):
    with closing(GuestSession(HostConnection(table.links["1"]))) as first:
        assert first.display().waiting_for.endswith("4 (away)")
        first.on_news = (news := Event()).set
        second = table.join("4")
        assert news.wait(30) and second.legal()
        first.poll()
        assert first.display().waiting_for.endswith("4")
        first.type("Ann")
        assert second.legal() and second.reply["waiting"] == ["4"]


def test_talk_reaches_another_guest_unasked_in_its_own_words(table, terminal):
    speaker = play_until([table.join("1"), table.join("4")], can_accuse)
    other = table.links["4" if speaker.reply["seat"] == "1" else "1"]
    screen = terminal("join", other, "--plain")
    screen.wait_for("\n> ")
    speaker.ask(action={"verb": "say", "words": "[b]Fishy[/b] \x1b]52;c;eA==\x07business"})
    screen.wait_for("[b]Fishy[/b]")
    assert b"\x1b" not in screen.output


def test_the_screen_joins_shows_news_and_ends_with_the_host(table, terminal):
    screen = terminal("join", table.links["1"])
    screen.wait_for("(away)")
    screen.send("Ann\r")
    second = table.join("4")
    second.ask(text="Bo")
    screen.wait_for("Bo")
    table.process.terminate()
    assert screen.finish() == 2 and b"The host has stopped" in screen.output
    assert table.process.wait(30) == 0


def test_a_guest_who_comes_back_is_shown_what_they_missed(table):
    first, second = table.join("1"), table.join("4")
    second.ask(text="Bo")
    second.close()
    first.ask(text="Ann")
    missed = table.join("4").reply["text"]
    assert missed and missed not in second.heard and "> Bo" not in missed


def test_a_second_connection_takes_the_seat_over(table):
    old = table.join("1")
    ended = Event()
    old.connection.on_end = lambda reason: ended.set()
    assert table.join("1").legal() and ended.wait(30)
    with pytest.raises(BunkerError, match="opened somewhere else"):
        old.legal()


def test_a_bot_takes_an_absent_seat_until_its_guest_comes_back(table, host):
    first = table.join("1")
    assert first.ask(text="Ann")["waiting"] == ["4"]
    assert "away, waited for" in table.command("seats", "  4  ")
    assert table.command("bot 2", "No guest has the seat")
    table.command("bot 4", "A bot plays")
    assert first.legal() and first.reply["phase"] != "registration"
    table.close()
    again = host("--resume", "ours")
    assert "played by a bot" in again.command("seats", "  4  ")
    assert "The seat is yours again" in again.join("4").heard
    assert "played by a bot" not in again.command("seats", "  4  ")


def test_a_host_that_cannot_save_says_so_and_asks_before_it_stops(host, saves):
    saves.write_text("A file is in the folder's way.")
    hosting = host("bunker")
    guest = hosting.join("player")
    assert not guest.ask(text="east")["saved"] and str(saves) not in guest.heard
    assert hosting.told("is not being saved")
    assert "not saved" in hosting.command("quit", "quit anyway") and guest.legal()
    assert hosting.command("quit anyway", "could not be saved")


def test_a_killed_host_resumes_in_mid_phase_with_the_same_links(table, host):
    first, second = table.join("1"), table.join("4")
    play_until([first, second], lambda guest: guest.reply["phase"] != "registration")
    mover = first if first.legal() else second
    shown = mover.ask(action=mover.legal()[0])
    assert shown["saved"]
    table.process.kill()
    table.process.wait()
    with pytest.raises(BunkerError, match="lost"):
        mover.legal()
    again = host("--resume")
    assert again.links == table.links
    back = again.join(shown["seat"]).reply
    assert [back[key] for key in ("hash", "turn", "waiting")] == [
        shown[key] for key in ("hash", "turn", "waiting")
    ]
    assert all(line in back["text"] for line in mover.heard.splitlines())

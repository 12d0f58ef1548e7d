"""A guest gets their own seat and nothing else, and can hold nobody up."""

import asyncio
import json
import socket
from contextlib import ExitStack, closing
from threading import Event

import aiohttp
import pytest

from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError
from bunker_tui.server import limits, wire
from bunker_tui.server.guest import GuestSession
from bunker_tui.server.host_connection import HostConnection
from bunker_tui.server.listener import exposure
from bunker_tui.storage.history import passages_of
from bunker_tui.storage.journal import read_journal
from tests.server.hosting import Guest, can_accuse, play_until

SOCKET = f"/{wire.SOCKET}?version={wire.VERSION}"


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


def test_links_are_on_loopback_and_differ_whatever_the_seed(table, host):
    other = host("night-watch", "--seat", "1,4", "--seed", "3")
    links = [*table.links.values(), *other.links.values()]
    assert all(link.startswith("http://127.0.0.1:") for link in links)
    secrets = {link.rpartition("/")[2] for link in links}
    assert len(secrets) == 4 and min(map(len, secrets)) >= 32


def test_a_wrong_link_exits_2_without_repeating_it(table, bunker):
    wrong = table.links["1"][:-1] + "x"
    for link, cause in ((wrong, "wrong, or has been revoked"), ("nonsense", "not a link")):
        done = bunker("join", link, "--json")
        assert (done.returncode, done.stdout) == (2, "") and cause in done.stderr
        assert wrong[-20:] not in done.stderr


def test_a_revoked_link_stops_at_once_and_stays_revoked(table, host):
    old, guest = table.links["1"], table.join("1")
    table.command("revoke 1", "new link")
    table.read_links()
    with pytest.raises(BunkerError, match="revoked"):
        guest.legal()
    assert table.join("1").legal()
    table.close()
    assert host("--resume").links == table.links
    with pytest.raises(BunkerError, match="revoked"):
        Guest(old)


def test_a_guest_can_act_and_ask_only_for_their_own_seat(table):
    guest = table.join("1")
    before = guest.ask(legal=True)["hash"]
    for request in (
        {"action": {"verb": "register", "seat": "4"}},
        {"legal": True, "seat": "4"},
        {"text": "Ann", "seat": "2"},
        {"parse": "Ann", "seat": "none"},
    ):
        reply = guest.ask(**request)
        assert "You do not hold" in reply["error"]
        assert (reply["seat"], reply["hash"], reply["options"]) == ("1", before, [])


def test_a_guest_is_sent_nothing_that_was_told_only_to_others(table, saves):
    first, second = table.join("1"), table.join("4")
    play_until([first, second], can_accuse)
    with closing(HostConnection(table.links["1"])) as connection:
        sent = first.heard + json.dumps(connection.ask({"call": "open"}), ensure_ascii=False)
    story = passages_of(read_journal(saves / "ours.journal.toml").entry.values())
    own = "\n".join(it.text for it in story if it.seen_by("1"))
    secrets = [it.text for it in story if it.text not in own]
    assert secrets and [text for text in secrets if text in sent] == []


def test_another_guests_private_doings_cause_no_nudge(table):
    with closing(GuestSession(HostConnection(table.links["1"]))) as first:
        second = table.join("4")
        first.poll()
        first.on_news = (news := Event()).set
        second.ask(action={"verb": "note", "words": "a thought"})
        for line in ("hint", "/notes"):
            second.ask(text=line)
        first.complete("")  # Any nudge would have come before this answer.
        assert not news.is_set()


def test_a_guest_reaches_none_of_the_hosts_files(table, saves):
    guest = table.join("1")
    before = sorted(saves.rglob("*"))
    for line in ("save", "/save x", "load", "/load ours", "transcript", "restart", "/new relay"):
        assert "A guest can't" in guest.ask(text=line)["error"]
    assert "can't" in guest.ask(text="/debug")["error"] and guest.ask(text="/reload")["error"]
    assert sorted(saves.rglob("*")) == before and str(saves) not in guest.heard


def test_a_hosted_game_takes_no_model_seat(bunker, saves):
    done = bunker("host", "night-watch", "--set", "model=2")
    assert done.returncode == 2 and "no language model" in done.stderr
    assert not list(saves.glob("*.toml"))


async def test_another_origin_is_refused(table, http):
    link, origin = table.links["1"], f"http://127.0.0.1:{table.port}"
    for address in (link + SOCKET, f"{link}/screen"):
        for foreign in ("http://elsewhere.invalid", "null", f"{origin}0"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await http.ws_connect(address, origin=foreign)
    async with http.ws_connect(link + SOCKET, origin=origin) as own:
        await own.send_json({"call": "poll"})
        assert "display" in await own.receive_json()


async def test_only_a_seats_page_and_its_own_files_are_served(table, http):
    origin = f"http://127.0.0.1:{table.port}"
    for path in ("/", "/seat/", "/seat/x", "/seat/x/screen", "/static/", "/static/page.html"):
        assert (await http.get(origin + path)).status == 404
    page = await http.get(table.links["1"])
    assert page.status == 200 and "//" not in await page.text()
    assert page.headers["Referrer-Policy"] == "no-referrer"


async def test_bad_messages_are_refused_and_the_others_play_on(table, http):
    other = table.join("4")
    async with http.ws_connect(table.links["1"] + SOCKET) as rude:
        for text in ("", "[" * 5_000, '{"call": "type", "line": 5}', '{"call": "save"}'):
            await rude.send_str(text)
            assert "error" in await rude.receive_json()
        await rude.send_bytes(b"\xff\xfe")
        assert "not JSON" in (await rude.receive_json())["reply"]["error"]
        await rude.send_str("x" * (limits.MESSAGE_BYTES + 1))
        assert (await rude.receive()).data == aiohttp.WSCloseCode.MESSAGE_TOO_BIG
    async with http.ws_connect(table.links["1"] + SOCKET) as rude:
        for _ in range(10 * limits.UNANSWERED_REQUESTS):
            await rude.send_json({"call": "poll"})
        said = [message.json() async for message in rude]
        assert "At most 20 requests" in said[-1]["closed"]
    assert other.ask(text="Bo")["actions"][0]["ok"]


async def test_a_guest_that_reads_nothing_holds_nobody_up(table, http):
    async with http.ws_connect(table.links["1"] + SOCKET) as slow:
        await slow.send_json({"call": "open"})
        await slow.send_json({"call": "type", "line": "Ann", "echo": True})
        other = table.join("4")  # This blocks the loop, so `slow` reads nothing meanwhile.
        play_until([other], lambda guest: guest.reply["phase"] != "registration")


async def test_a_link_that_is_opened_too_often_is_refused_for_a_while(table, http):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="429"):
        for _ in range(100):
            await (await http.ws_connect(table.links["1"] + SOCKET)).close()
    assert (await asyncio.to_thread(table.join, "4")).legal()


def test_idle_connections_give_way_and_lock_nobody_out(table):
    early = table.join("1")
    with ExitStack() as stack:
        idle = [
            stack.enter_context(socket.create_connection(("127.0.0.1", table.port), timeout=30))
            for _ in range(limits.STRANGERS + 8)
        ]
        assert b"Too many connections" in idle[0].recv(1_000)
        assert early.legal() and table.join("4").legal()


def test_an_allowance_slows_only_past_its_limit(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(limits, "monotonic", lambda: now[0])
    allowance = limits.Allowance(at_once=2, each_second=10)
    assert [allowance.spend() for _ in range(3)] == [0, 0, pytest.approx(0.1)]
    now[0] = 60
    assert [allowance.allows() for _ in range(3)] == [True, True, False]


def test_tls_is_served_and_checked(host, certificate):
    cert, key = certificate
    hosting = host("bunker", "--cert", cert, "--key", key)
    assert hosting.links["player"].startswith("https://127.0.0.1:")
    with pytest.raises(BunkerError, match="not trusted"):
        hosting.join("player")
    assert hosting.join("player", authority=cert).ask(text="east")["room"] == "control_room"


def test_the_host_says_what_another_address_exposes():
    assert exposure("127.0.0.1", has_tls=False) == exposure("::1", has_tls=False) == ""
    assert "can read the links" in exposure("0.0.0.0", has_tls=False)
    assert exposure("0.0.0.0", has_tls=True).endswith("play that seat and read its secrets.")


def test_text_from_a_host_is_cleaned():
    sent = wire.encode([Passage(Style.SPEECH, "a\x1b[2Jb", "\x9bAnn")])
    assert wire.decode(json.loads(json.dumps(sent))) == (Passage(Style.SPEECH, "a[2Jb", "Ann"),)


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("", "Name a world"),
        ("night-watch --seat none", "No seat"),
        ("bunker --resume x", "--resume takes"),
        ("bunker --port 99999", "Can't listen"),
        ("bunker --cert missing.pem", "can't be read"),
        ("bunker --url nowhere", "--url is"),
        ("bunker --offline --listen 0.0.0.0", "Choose one"),
    ],
)
def test_a_wrong_call_names_its_cause_and_starts_no_game(bunker, saves, args, cause):
    done = bunker("host", *args.split())
    assert done.returncode == 2 and cause in done.stderr
    assert not list(saves.glob("*.toml"))

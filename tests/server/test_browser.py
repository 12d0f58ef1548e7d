"""The page, in a real headless Chromium."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

_CODES = re.compile(r"\x1b\[[0-9;?<>=$]*[A-Za-z]")
# Chromium looks up no name, so that it reaches nothing but the host on loopback.
_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


class Tab:
    """The terminal in the page is a canvas, so its text is read from what the page is sent."""

    def __init__(self, page, link):
        self.page, self.drawn, self.requested, self.errors = page, b"", [], []
        page.on("request", lambda request: self.requested.append(request.url))
        page.on("websocket", lambda socket: socket.on("framereceived", self._receive))
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("console", lambda it: it.type == "error" and self.errors.append(it.text))
        self.response = page.goto(link)

    def wait_for(self, text):
        for _ in range(600):
            if text in _CODES.sub("", self.drawn.decode(errors="replace")):
                return
            self.page.wait_for_timeout(100)
        pytest.fail(f"{text!r} was never drawn. {self.errors}")

    def type(self, line):
        self.page.keyboard.type(line)
        self.page.keyboard.press("Enter")

    def _receive(self, frame):
        self.drawn += frame if isinstance(frame, bytes) else b""


@pytest.fixture
def browse():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=_FLAGS)
        yield lambda link: Tab(browser.new_page(ignore_https_errors=True), link)
        browser.close()


def children_of(process):
    tasks = Path(f"/proc/{process.pid}/task")
    return [pid for task in tasks.iterdir() for pid in (task / "children").read_text().split()]


def test_a_guest_plays_in_a_browser_that_loads_nothing_from_elsewhere(table, browse):
    tab = browse(table.links["1"])
    tab.wait_for("NIGHT WATCH")
    tab.wait_for("Hint")
    expect(tab.page.locator("#joining")).to_be_hidden()
    other = table.join("4")
    other.ask(action={"verb": "register", "args": {"name": "<img src=x>[/]"}})
    tab.type("Ann")
    tab.wait_for("<img src=x>[/]")
    assert other.ask(legal=True)["phase"] != "registration"
    assert tab.errors == [] and tab.page.locator("img").count() == 0
    assert all(url.startswith(f"http://127.0.0.1:{table.port}/") for url in tab.requested)

    tab.drawn = b""
    tab.page.reload()
    tab.wait_for("<img src=x>[/]")

    table.command("revoke 1", "new link")
    tab.page.get_by_role("link", name="Join again").click()
    expect(tab.page.get_by_text("has been revoked")).to_be_visible()
    assert "Traceback" not in table.process.communicate("quit\n", timeout=30)[1]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_over_tls_the_screen_has_no_key_and_ends_with_the_host(
    host, browse, certificate, monkeypatch
):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key-0123")
    hosting = host("bunker", "--cert", certificate[0], "--key", certificate[1])
    tab = browse(hosting.links["player"])
    tab.wait_for("turn 0")
    for key in ("F9", "F10", "Control+o", "Control+s"):
        tab.page.keyboard.press(key)
    tab.type("east")
    tab.wait_for("turn 1")
    (screen,) = children_of(hosting.process)
    environment = Path(f"/proc/{screen}/environ").read_bytes()
    assert b"dummy-key" not in environment and b"BUNKER_SAVES" not in environment
    assert b"/seat/" not in Path(f"/proc/{screen}/cmdline").read_bytes()
    hosting.process.kill()
    hosting.process.communicate(timeout=30)  # The screen holds stderr open for as long as it lives.
    expect(tab.page.get_by_role("link", name="Join again")).to_be_visible()

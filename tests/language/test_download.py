"""The real huggingface-hub client, against a hub on the loopback address."""

import hashlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from huggingface_hub import constants, file_download

from bunker_tui.files.errors import BunkerError
from bunker_tui.language import download as module
from bunker_tui.language.download import REVISION, ModelFile, download, is_downloaded

CONTENTS = {"tokenizer.json": b"{}", "onnx/network.onnx": bytes(range(256)) * 4000}
FILES = [ModelFile(name, len(b), hashlib.sha256(b).hexdigest()) for name, b in CONTENTS.items()]
TOTAL = sum(file.size for file in FILES)


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        content = CONTENTS[self.path.partition(f"{REVISION}/")[2]]
        self.server.requests.append(self)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha1(content).hexdigest())
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        return content

    def do_GET(self):
        self.wfile.write(self.server.mangle(self.do_HEAD()))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.requests, server.status, server.mangle = [], 200, bytes
        url = f"http://127.0.0.1:{server.server_port}"
        template = url + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "ENDPOINT", url)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(file_download.time, "sleep", lambda seconds: None)
        monkeypatch.setattr(module, "FILES", FILES)
        Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def quietly():
    download(lambda done, total: None)


def test_a_download_reports_progress_and_prints_nothing(hub, capfd):
    reports = []
    assert not is_downloaded()
    download(lambda *report: reports.append(report))
    assert is_downloaded()
    assert reports == sorted(reports)
    assert (reports[0], reports[-1]) == ((0, TOTAL), (TOTAL, TOTAL))
    assert capfd.readouterr() == ("", "")


def test_no_token_is_sent(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "dummy")
    quietly()
    assert {request.headers["Authorization"] for request in hub.requests} == {None}


def test_only_a_damaged_file_is_fetched_again(hub):
    quietly()
    module.whole_file(FILES[0]).write_bytes(b"[]")
    assert not is_downloaded()
    hub.requests.clear()
    quietly()
    assert is_downloaded()
    assert all(request.path.endswith(FILES[0].name) for request in hub.requests)


@pytest.mark.parametrize(
    ("status", "mangle", "message"),
    [
        (404, bytes, "could not be downloaded"),
        (200, lambda content: b"", "could not be downloaded"),
        (200, lambda content: content[::-1], "arrived damaged"),
    ],
    ids=["refused", "cut off", "wrong bytes"],
)
def test_a_failed_download_is_never_used_and_the_next_mends_it(hub, capfd, status, mangle, message):
    hub.status, hub.mangle = status, mangle
    with pytest.raises(BunkerError, match=message):
        quietly()
    assert not is_downloaded()
    assert capfd.readouterr() == ("", "")
    hub.status, hub.mangle = 200, bytes
    quietly()
    assert is_downloaded()

import subprocess

import pytest

from tests.server.hosting import Hosting


@pytest.fixture
def host():
    started = []
    yield lambda *args: started.append(Hosting(*args)) or started[-1]
    for each in started:
        each.close()


@pytest.fixture
def table(host):
    """Night Watch, with two people and three bots."""
    return host("night-watch", "--seat", "1,4", "--seed", "3", "--set", "seats=5", "--name", "ours")


@pytest.fixture
def certificate(tmp_path):
    """A self-signed certificate for loopback, and its key."""
    files = tmp_path / "cert.pem", tmp_path / "key.pem"
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
        " -subj /CN=bunker -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(
        [*command.split(), "-out", files[0], "-keyout", files[1]], check=True, capture_output=True
    )
    return files

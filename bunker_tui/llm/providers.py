"""Which service the settings ask for, and with what key. Importing this loads no SDK."""

import os
from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import NamedTuple
from urllib.parse import urlsplit

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import DEFAULT_MODELS, Settings
from bunker_tui.files.text import listed, one_line


class Provider(NamedTuple):
    sdk: str
    prefix: str
    """Of its variables, PREFIX_API_KEY and PREFIX_BASE_URL."""
    url: str


PROVIDERS = {
    "claude": Provider("anthropic", "ANTHROPIC", "https://api.anthropic.com"),
    "openai": Provider("openai", "OPENAI", "https://api.openai.com/v1"),
    "gemini": Provider(
        "openai", "GEMINI", "https://generativelanguage.googleapis.com/v1beta/openai/"
    ),
}


@dataclass(frozen=True)
class Service:
    name: str
    sdk: str
    url: str = field(repr=False)
    key: str = field(repr=False)
    key_variable: str
    model: str
    parser_model: str


def service_for(settings: Settings) -> Service | None:
    """None when no model is asked for. Raises BunkerError if the one asked for can't be used."""
    if settings.ai == "off":
        return None
    name = _first_with_key() if settings.ai == "auto" else settings.ai
    provider = PROVIDERS[name]
    variable = f"{provider.prefix}_API_KEY"
    key, url = _key(name, variable), _url(f"{provider.prefix}_BASE_URL") or provider.url
    if find_spec(provider.sdk) is None:
        raise BunkerError(
            f'To use {name}, install the "{provider.sdk}" package: pip install "bunker-tui[openai]"'
        )
    parser_model, model = DEFAULT_MODELS[name]
    chosen = one_line(settings.model)
    # Another server may well not have our default, so the one id that was given serves for both.
    if chosen and (name != "claude" or url.rstrip("/") != provider.url):
        parser_model = chosen
    parser_model = one_line(settings.parser_model) or parser_model
    return Service(name, provider.sdk, url, key, variable, chosen or model, parser_model)


def _first_with_key() -> str:
    variables = {name: f"{provider.prefix}_API_KEY" for name, provider in PROVIDERS.items()}
    for name, variable in variables.items():
        if _variable(variable):
            return name
    raise BunkerError(f'"auto" found no key. Set {listed([*variables.values()], "or")}.')


def _key(name: str, variable: str) -> str:
    key = _variable(variable)
    if not key:
        raise BunkerError(f"To use {name}, set {variable} to your key, or play with --ai off.")
    if not (key.isascii() and key.isprintable()):
        raise BunkerError(f"{variable} holds a character that no key has. Copy the key again.")
    return key


def _url(variable: str) -> str:
    url = _variable(variable)
    try:
        parts = urlsplit(url)
        fits = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        fits = False
    if url and not fits:
        raise BunkerError(f"{variable} should be an address that starts with http:// or https://.")
    return url


def _variable(name: str) -> str:
    """Without the spaces and quotes that pasting, or Windows' `set`, leaves round a value."""
    return os.environ.get(name, "").strip().strip("\"'“”‘’\ufeff").strip()

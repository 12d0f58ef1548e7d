"""Which service the settings ask for, and with what key. Importing this loads no SDK."""

from dataclasses import dataclass, field
from importlib.util import find_spec
from typing import NamedTuple
from urllib.parse import urlsplit

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.files.text import listed, one_line
from bunker_tui.llm import keys


class Provider(NamedTuple):
    """A provider's defaults."""

    sdk: str
    url_variable: str
    url: str
    parser_model: str
    """Its fastest, to read lines."""
    model: str
    """Its next size, to narrate and play."""


PROVIDERS = {
    "claude": Provider(
        "anthropic",
        "ANTHROPIC_BASE_URL",
        "https://api.anthropic.com",
        "claude-haiku-5-5",
        "claude-sonnet-5-6",
    ),
    "openai": Provider(
        "openai", "OPENAI_BASE_URL", "https://api.openai.com/v1", "gpt-5.4-nano", "gpt-5.4-mini"
    ),
    "gemini": Provider(
        "openai",
        "GEMINI_BASE_URL",
        "https://generativelanguage.googleapis.com/v1beta/openai/",
        "gemini-flash-lite-latest",
        "gemini-flash-latest",
    ),
}


@dataclass(frozen=True)
class Service:
    """The provider in use, with the address, key and models that were chosen."""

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
    variable = keys.KEY_VARIABLES[name]
    key, url = _key(name, variable), _url(provider.url_variable) or provider.url
    if find_spec(provider.sdk) is None:
        raise BunkerError(
            f'To use {name}, install the "{provider.sdk}" package: pip install "bunker-tui[openai]"'
        )
    parser_model, model = provider.parser_model, provider.model
    chosen = one_line(settings.model)
    # Another server may well not have our default, so the one id that was given serves for both.
    if chosen and (name != "claude" or url.rstrip("/") != provider.url):
        parser_model = chosen
    parser_model = one_line(settings.parser_model) or parser_model
    return Service(name, provider.sdk, url, key, variable, chosen or model, parser_model)


def _first_with_key() -> str:
    for name, variable in keys.KEY_VARIABLES.items():
        if keys.variable(variable):
            return name
    raise BunkerError(f'"auto" found no key. Set {listed([*keys.KEY_VARIABLES.values()], "or")}.')


def _key(name: str, variable: str) -> str:
    key = keys.variable(variable)
    if not key:
        raise BunkerError(f"To use {name}, set {variable} to your key, or play with --ai off.")
    if not (key.isascii() and key.isprintable()):
        raise BunkerError(f"{variable} holds a character that no key has. Copy the key again.")
    return key


def _url(variable: str) -> str:
    url = keys.variable(variable)
    try:
        parts = urlsplit(url)
        fits = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        fits = False
    if url and not fits:
        raise BunkerError(f"{variable} should be an address that starts with http:// or https://.")
    return url

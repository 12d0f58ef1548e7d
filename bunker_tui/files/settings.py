"""The player's settings. Checked by hand, since pydantic would delay the first frame."""

from dataclasses import asdict, dataclass, fields, replace
from pathlib import Path
from typing import Any

from bunker_tui.files.atomic import replace_file
from bunker_tui.files.errors import FileError, did_you_mean, writing
from bunker_tui.files.folders import config_folder
from bunker_tui.files.limits import MEGABYTE
from bunker_tui.files.toml import read_toml

CHOICES = {
    "ai": ("off", "auto", "claude", "openai", "gemini"),
    "theme": ("amber", "light", "high-contrast"),
}
DEFAULT_MODELS = {
    "claude": ("claude-haiku-5-5", "claude-sonnet-5-6"),
    "openai": ("gpt-5.4-nano", "gpt-5.4-mini"),
    "gemini": ("gemini-flash-lite-latest", "gemini-flash-latest"),
}
"""Each provider's fastest, to parse, and its next size, to narrate and play."""


@dataclass(frozen=True)
class Settings:
    """No key is ever among them: keys stay in the environment."""

    theme: str = "amber"
    download: bool = True
    """Whether play fetches the sentence model when it is missing."""
    sentence_model: str = ""
    """A folder that holds it, in place of the download."""
    ai: str = "off"
    model: str = ""
    """The model that narrates and plays. Empty is the provider's default."""
    parser_model: str = ""
    """The model that reads free lines. Empty is the provider's fastest."""
    first_word_seconds: float = 8.0
    reply_seconds: float = 30.0


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings() -> Settings:
    path = settings_path()
    return with_values(Settings(), read_toml(path, MEGABYTE), path) if path.exists() else Settings()


def save_settings(settings: Settings) -> None:
    import tomli_w

    defaults = asdict(Settings())
    changed = {key: value for key, value in asdict(settings).items() if value != defaults[key]}
    with writing(settings_path()):
        replace_file(settings_path(), tomli_w.dumps(changed).encode())


def with_values(settings: Settings, values: dict[str, Any], source: object) -> Settings:
    """The settings with these values checked and put in."""
    kinds = {field.name: type(field.default) for field in fields(Settings)}
    for written, value in values.items():
        key = written.strip().lower()
        if key not in kinds:
            raise FileError(source, f'There is no setting "{key}".{did_you_mean(key, kinds)}')
        if isinstance(value, str):
            value = value.strip().lower() if key in CHOICES else value.strip()
        if wanted := _wanted(key, kinds[key], value):
            raise FileError(source, f'The setting "{key}" should be {wanted}.')
        settings = replace(settings, **{key: value})
    return settings


def _wanted(key: str, kind: type, value: Any) -> str:
    """What the value should have been, or nothing if it will do."""
    if key in CHOICES:
        return "" if value in CHOICES[key] else f"one of: {', '.join(CHOICES[key])}"
    if kind is float:
        return "" if type(value) in (int, float) and 0 < value <= 3600 else "from 0 to 3600 seconds"
    return "" if type(value) is kind else "true or false" if kind is bool else "text, in quotes"

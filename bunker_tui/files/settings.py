"""The player's settings, and the file that keeps them."""

from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, ConfigDict, Field, ValidationError
from pydantic.dataclasses import dataclass

from bunker_tui.files.errors import FileError, did_you_mean, writing
from bunker_tui.files.folders import config_folder
from bunker_tui.files.limits import MEGABYTE
from bunker_tui.files.schema import advice_for
from bunker_tui.files.toml import parse_toml, read_bytes, read_toml
from bunker_tui.files.user_files import update_file

Ai = Literal["off", "auto", "claude", "openai", "gemini"]
Theme = Literal["amber", "light", "high-contrast"]
CHOICES: dict[str, tuple[str, ...]] = {"ai": get_args(Ai), "theme": get_args(Theme)}

_ANY_CASE = BeforeValidator(lambda it: it.strip().lower() if isinstance(it, str) else it)
_Seconds = Annotated[float, Field(gt=0, le=3600)]


@dataclass(frozen=True, config=ConfigDict(strict=True, str_strip_whitespace=True))
class Settings:
    """No key is ever among them: keys stay in the environment."""

    theme: Annotated[Theme, _ANY_CASE] = "amber"
    download: bool = True
    """Whether play fetches the sentence model when it is missing."""
    sentence_model: str = ""
    """A folder that holds it, in place of the download."""
    ai: Annotated[Ai, _ANY_CASE] = "off"
    model: str = ""
    """The model that narrates and plays. Empty is the provider's default."""
    parser_model: str = ""
    """The model that reads free lines. Empty is the provider's fastest."""
    first_word_seconds: _Seconds = 8.0
    reply_seconds: _Seconds = 30.0


def settings_path() -> Path:
    return config_folder() / "settings.toml"


def load_settings() -> Settings:
    path = settings_path()
    return with_values(Settings(), read_toml(path, MEGABYTE), path) if path.exists() else Settings()


def save_settings(settings: Settings) -> None:
    """Writes the values that differ from the file's, and leaves the rest of it as it was typed."""
    import tomlkit

    path = settings_path()
    data = read_bytes(path, MEGABYTE) if path.exists() else b""
    stored = asdict(with_values(Settings(), parse_toml(data, path), path))
    document = tomlkit.parse(data.decode("utf-8-sig"))
    spellings = {_setting_name(key): key for key in document}
    for key, value in asdict(settings).items():
        if value != stored[key]:
            document[spellings.get(key, key)] = value
    with writing(path):
        update_file(path, document.as_string().encode())


def with_values(settings: Settings, values: dict[str, Any], source: object) -> Settings:
    """The settings with these values checked and put in. `source` names the file in errors."""
    known = asdict(settings)
    for written, value in values.items():
        key = _setting_name(written)
        if key not in known:
            raise FileError(source, f'There is no setting "{key}".{did_you_mean(key, known)}')
        try:
            settings = replace(settings, **{key: value})
        except ValidationError as error:
            raise FileError(source, f"{key}: {advice_for(error.errors()[0])}") from error
    return settings


def _setting_name(written: str) -> str:
    return written.strip().lower()

"""Gets the speech readers ready without making the player wait."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from threading import Lock, Thread

from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.language.download import download, is_downloaded
from bunker_tui.language.speech import Speech

_FETCHING = (
    "Fetching a small sentence model (24 MB), once, to understand you better."
    " Play on meanwhile; --offline stops this."
)
_NO_RUNTIME = (
    "This Python has no onnxruntime, which runs the sentence model,"
    " so speech is read by its words alone."
)
_FETCHED = "The sentence model is ready, and is now in use."
_NOT_FETCHED = "The sentence model could not be fetched, so speech is read by its words alone."


class SentenceModelLoader:
    def __init__(self, settings: Settings, offline: bool = False, steady: bool = False) -> None:
        chosen = settings.sentence_model
        self._folder = Path(chosen).expanduser() if chosen else None
        self._may_fetch = settings.download and not offline and self._folder is None
        self._steady = steady
        self._preparing = False
        self._has_runtime = find_spec("onnxruntime") is not None
        self._fetching = Lock()
        self.percent: int | None = None
        """How far the download is, while there is one."""
        self.tell: Callable[[str], None] = lambda text: None
        """Called from another thread."""

    def speech_for(self, world: AnyWorld) -> Speech:
        speech = Speech(world.vocabulary, self._folder, self._steady)
        if self._preparing:
            self.prepare(speech)
        return speech

    def prepare(self, speech: Speech) -> None:
        """A front end calls this once it has shown its first screen. Later worlds follow."""
        if not (self._has_runtime or self._preparing):
            self.tell(_NO_RUNTIME)
        self._preparing = True
        Thread(target=self._prepare, args=(speech,), daemon=True).start()

    def _prepare(self, speech: Speech) -> None:
        if not self._steady:
            speech.warm()
        if not self._has_runtime:
            return
        with self._fetching:
            fetched = self._may_fetch and not is_downloaded() and self._fetch()
        if (fetched or not self._steady) and speech.use_sentence_model() and fetched:
            self.tell(_FETCHED)
        elif self._folder and not is_downloaded(self._folder):
            self.tell(f"There is no whole sentence model in {self._folder}, so none is used.")

    def _fetch(self) -> bool:
        self._may_fetch = False
        self.tell(_FETCHING)
        try:
            download(self._progress)
        except BunkerError:
            self.tell(_NOT_FETCHED)
            return False
        finally:
            self.percent = None
        return True

    def _progress(self, done: int, total: int) -> None:
        self.percent = 100 * done // total

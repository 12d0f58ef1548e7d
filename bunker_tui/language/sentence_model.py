"""MiniLM, which places a sentence among others of like meaning."""

import os
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bunker_tui.language.download import NETWORK, TOKENIZER, whole_file

Floats = NDArray[np.float32]

WIDTH = 384
_MOST_TOKENS = 96


class SentenceModel:
    checksum = NETWORK.sha256

    def __init__(self, network: Path, tokenizer: Path) -> None:
        # onnxruntime reads this as it loads. Otherwise it stores a device id and reports usage.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()  # On Windows, where it traces through the system.
        options = onnxruntime.SessionOptions()
        # One short line gains little from more threads, and they spin while they wait.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        settings = Tokenizer.from_file(tokenizer)
        settings.padding = None
        settings.truncation = Truncation(_MOST_TOKENS)
        self._tokenizer = settings.compile()
        # A line is ranked both as speech and as a command.
        self.embed = lru_cache(maxsize=8)(self._embed)

    def has_word(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def _embed(self, text: str) -> Floats:
        """A unit vector. Never in a batch, whose shared 8-bit scales would make it vary."""
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), np.float32)


def load_sentence_model(folder: Path | None) -> SentenceModel | None:
    """None if its files are missing or damaged, or onnxruntime is absent or can't run here."""
    network, tokenizer = whole_file(NETWORK, folder), whole_file(TOKENIZER, folder)
    if network is None or tokenizer is None:
        return None
    try:
        return SentenceModel(network, tokenizer)
    except Exception:  # A runtime that can't load here raises errors with no common base.
        return None

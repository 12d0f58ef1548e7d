"""MiniLM, which places a sentence among others of like meaning."""

import re
from pathlib import Path

import numpy as np

from bunker_tui.parser.speech.download import NETWORK, TOKENIZER, whole_file
from bunker_tui.parser.speech.exiting import stop_if_exiting
from bunker_tui.parser.speech.ngrams import Floats
from bunker_tui.parser.speech.wording import Words

_MOST_TOKENS = 128
_PLACEHOLDER = re.compile(r"[{}]")


class SentenceModel:
    checksum = NETWORK.sha256

    def __init__(self, network: Path, tokenizer: Path) -> None:
        import onnxruntime
        from tokenizers import Tokenizer, Truncation

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        # One short line gains little from more threads, and they spin while they wait.
        options.intra_op_num_threads = 1
        options.log_severity_level = 4
        self._session = onnxruntime.InferenceSession(network, options, ["CPUExecutionProvider"])
        settings = Tokenizer.from_file(tokenizer)
        settings.padding = None
        settings.truncation = Truncation(_MOST_TOKENS)
        self._tokenizer = settings.compile()

    def has_word(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def embed(self, words: Words) -> Floats:
        """A unit vector. One line a call: in a batch the lines would share their 8-bit scales."""
        stop_if_exiting()
        text = _PLACEHOLDER.sub("", " ".join(words)).rstrip(" .!")
        ids = np.array([self._tokenizer.encode(text).ids], np.int64)
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return np.asarray(vector / np.linalg.norm(vector), np.float32)


def load_sentence_model(folder: Path | None) -> SentenceModel | None:
    network, tokenizer = whole_file(NETWORK, folder), whole_file(TOKENIZER, folder)
    if network is None or tokenizer is None:
        return None
    try:
        return SentenceModel(network, tokenizer)
    except Exception:  # A runtime that can't load here raises errors with no common base.
        return None

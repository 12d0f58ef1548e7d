"""MiniLM, which places a sentence among others of like meaning."""

import os
import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np

from bunker_tui.parser.speech.download import NETWORK, TOKENIZER, whole_file
from bunker_tui.parser.speech.exiting import share_out
from bunker_tui.parser.speech.symmetric import Floats
from bunker_tui.parser.speech.wording import Words

_MOST_TOKENS = 128
_WIDTH = 384
_PLACEHOLDER = re.compile(r"[{}]")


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

    def has_word(self, word: str) -> bool:
        return self._tokenizer.token_to_id(word) is not None

    def embed(self, lines: Sequence[Words]) -> Floats:
        """Two vectors for each line: the average of its word pieces, and their peaks."""
        tokens = [self._tokenizer.encode(_text(words)).ids for words in lines]
        table = np.zeros((len(lines), 2, _WIDTH), np.float32)

        def run(rows: list[int]) -> None:
            ids = np.array([tokens[row] for row in rows], np.int64)
            inputs = {
                "input_ids": ids,
                "attention_mask": np.ones_like(ids),
                "token_type_ids": np.zeros_like(ids),
            }
            pieces = self._session.run(None, inputs)[0]
            table[rows, 0], table[rows, 1] = pieces.mean(axis=1), pieces.max(axis=1)

        share_out(run, list(_batches([len(ids) for ids in tokens])))
        return table


def _text(words: Words) -> str:
    return _PLACEHOLDER.sub("", " ".join(words)).rstrip(" .!")


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    """Lines of one length, and few: a batch shares its 8-bit scales, which padding would skew."""
    by_length = sorted(range(len(lengths)), key=lengths.__getitem__)
    for length, group in groupby(by_length, key=lengths.__getitem__):
        rows, size = list(group), _MOST_TOKENS // length
        yield from (rows[at : at + size] for at in range(0, len(rows), size))


def load_sentence_model(folder: Path | None) -> SentenceModel | None:
    network, tokenizer = whole_file(NETWORK, folder), whole_file(TOKENIZER, folder)
    if network is None or tokenizer is None:
        return None
    try:
        return SentenceModel(network, tokenizer)
    except Exception:  # A runtime that can't load here raises errors with no common base.
        return None

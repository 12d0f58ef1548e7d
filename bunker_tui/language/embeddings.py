"""The examples' vectors, kept between runs by sentence, so that an edit embeds only what is new."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress

import numpy as np

from bunker_tui.files.folders import cache_folder
from bunker_tui.language.sentence_model import WIDTH, Floats, SentenceModel

_AT_A_TIME = 128
"""An exit waits for this many sentences, and no run loses more of its work than this."""
_MOST_THREADS = 4
_BYTES = 2 * WIDTH


def embedded(texts: Sequence[str], model: SentenceModel) -> Floats:
    """A row for each text. Anything wrong with the cache only costs the time to embed again."""
    vectors: dict[str, bytes] = {}
    wanted = list(dict.fromkeys(texts))
    with ThreadPoolExecutor(min(os.cpu_count() or 1, _MOST_THREADS)) as threads:
        vectors |= _stored(wanted, model)
        missing = [text for text in wanted if text not in vectors]
        for at in range(0, len(missing), _AT_A_TIME):
            # Another process may be at the same work.
            vectors |= _stored(missing[at : at + _AT_A_TIME], model)
            new = [text for text in missing[at : at + _AT_A_TIME] if text not in vectors]
            made = (each.astype("<f2").tobytes() for each in threads.map(model.embed, new))
            rows = list(zip(new, made, strict=True))
            vectors.update(rows)
            with suppress(OSError, sqlite3.Error), _database(model) as database:
                database.executemany("REPLACE INTO vectors VALUES (?, ?)", rows)
    table = np.frombuffer(b"".join(map(vectors.__getitem__, texts)), "<f2")
    return table.reshape(len(texts), WIDTH).astype(np.float32)


def _stored(texts: Sequence[str], model: SentenceModel) -> dict[str, bytes]:
    found = {}
    with suppress(OSError, sqlite3.Error), _database(model) as database:
        for text in texts:
            query = "SELECT vector FROM vectors WHERE text = ? AND length(vector) = ?"
            if row := database.execute(query, (text, _BYTES)).fetchone():
                found[text] = row[0]
    return found


@contextmanager
def _database(model: SentenceModel) -> Iterator[sqlite3.Connection]:
    path = cache_folder() / f"embeddings-{model.checksum[:16]}.sqlite"
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute("CREATE TABLE IF NOT EXISTS vectors (text PRIMARY KEY, vector)")
            database.execute("BEGIN")
            yield database
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            path.unlink(missing_ok=True)
        raise

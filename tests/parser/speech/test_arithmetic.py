import numpy as np

from bunker_tui.parser.speech.ngrams import NgramIndex
from bunker_tui.parser.speech.ridge import solve
from bunker_tui.parser.speech.wording import words_of

LINES = [words_of(f"is room {n} not near door {n % 7} of hall {n // 9}") for n in range(300)]


def test_the_whole_table_agrees_with_one_line_at_a_time():
    index = NgramIndex.of(LINES)
    table = index.all_similarities(len(LINES)).whole()
    assert np.allclose(table, [index.similarities(line, len(LINES)) for line in LINES], atol=1e-5)
    assert np.allclose(table.diagonal(), 1, atol=1e-5)


def test_the_solver_agrees_with_the_closed_form_on_the_rows_it_sees():
    kernel = NgramIndex.of(LINES).all_similarities(len(LINES))
    targets = np.eye(8, dtype=np.float32)[np.arange(len(LINES)) % 7]
    seen = np.arange(len(LINES)) % 5 > 0
    table = kernel.whole()[seen][:, seen]
    exact = np.linalg.solve(table + 0.2 * np.eye(seen.sum()), targets[seen])
    found = solve(kernel, targets, 0.2, seen.astype(np.float32))
    assert np.allclose(found[seen], exact, atol=0.01)
    assert not found[~seen].any()

import pytest

from tests.games.adventure.drafts import Draft


@pytest.fixture
def draft(tmp_path):
    return Draft(tmp_path / "manor")


@pytest.fixture
def manor(play, draft):
    return play(draft.folder)

import pytest

from tests.transcripts import FOLDER, replayed


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_the_same_seed_and_commands_give_the_same_game(path, skeletons):
    recorded = path.read_text(encoding="utf-8").splitlines()
    for number, (then, now) in enumerate(zip(recorded, replayed(recorded, skeletons), strict=True), 1):
        assert now == then, f"{path.name}, line {number}"

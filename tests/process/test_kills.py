import sys
from pathlib import Path

from tests.process.running import Running, posix_only, run


@posix_only
def test_killed_at_any_moment_it_resumes_with_at_most_the_action_under_way_lost(home):
    result = run(program=[sys.executable, "-m", "tests.process.killing"], cwd=Path(__file__).parents[2])
    assert (result.returncode, result.stderr) == (0, "")
    answered = int(result.stdout)

    with Running("resume") as game:
        route = [arrival["section"] for arrival in game.send("timeline")["data"]]
    assert answered > 1 and game.reply["section"] in (answered, answered + 1)
    assert route == list(range(1, game.reply["section"] + 1))
    assert len(list((home / "saves").glob("*.toml"))) == 1

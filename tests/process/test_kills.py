import json
import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

from tests.process.running import Running

KILLS, LANES = 200, 2


def kill_again_and_again(home, chance):
    """A game on paper turns to 2, 3, 4 and so on, so its section counts the actions that were kept."""
    env = os.environ | {"TURNTO_HOME": str(home)}
    with Running("paper", "proteus", "--quick", env=env) as game:
        answered = game.reply["section"]
    for _ in range(KILLS // LANES):
        with Running("resume", env=env) as game:
            kept = game.reply["section"]
            assert kept in (answered, answered + 1) and game.reply["warning"] is None
            game.type(*range(kept + 1, kept + 200))
            time.sleep(chance.uniform(0, 0.02))
            game.process.kill()
            replies = game.process.stdout.read().split(b"\n")[:-1]
            answered = json.loads(replies[-1])["section"] if replies else kept
    with Running("resume", env=env) as game:
        route = [arrival["section"] for arrival in game.send("timeline")["data"]]
    assert len(route) > 1 and route == list(range(1, game.reply["section"] + 1))
    assert len(list((home / "saves").glob("*.toml"))) == 1


def test_killed_at_any_moment_it_resumes_with_at_most_the_action_under_way_lost(tmp_path):
    with ThreadPoolExecutor(LANES) as pool:
        lanes = [pool.submit(kill_again_and_again, tmp_path / str(lane), random.Random(lane)) for lane in range(LANES)]
    for lane in lanes:
        lane.result()

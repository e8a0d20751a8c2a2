"""`python -m tests.process.killing`: kills a game again and again, and checks what each resume finds.

Each victim is a fork of this process, which has turnto loaded, as starting Python afresh would take most of the time.
"""

import json
import os
import random
import signal
import sys
import time
import traceback

from turnto import api
from turnto.cli import main

KILLS = 200


def fork_resume():
    """Runs `turnto resume --json` in a child. Returns its id, its input and its output."""
    (child_in, commands), (replies, child_out) = os.pipe(), os.pipe()
    child = os.fork()
    if child == 0:
        try:
            os.close(commands)
            os.dup2(child_in, sys.stdin.fileno())
            os.dup2(child_out, sys.stdout.fileno())
            main(["resume", "--json"])
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(child_in)
    os.close(child_out)
    return child, os.fdopen(commands, "wb", buffering=0), os.fdopen(replies, "rb")


def resume_and_kill(answered, delay):
    """Takes the last section that was answered before the previous kill, and returns the last before this one."""
    child, commands, replies = fork_resume()
    with commands, replies:
        opening = json.loads(replies.readline())
        kept = opening["section"]
        assert kept in (answered, answered + 1), f"section {answered} was answered, but {kept} was kept"
        assert opening["warning"] is None, opening["warning"]
        commands.write("".join(f"{number}\n" for number in range(kept + 1, kept + 200)).encode())
        time.sleep(delay)
        os.kill(child, signal.SIGKILL)
        assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL, "it ended before the kill"
        whole_lines = replies.read().split(b"\n")[:-1]
    return json.loads(whole_lines[-1])["section"] if whole_lines else kept


def kill_again_and_again():
    """A game on paper turns to 2, 3, 4 and so on, so its section counts the actions that were kept."""
    api.paper("proteus", quick=True)
    answered, chance = api.resume().reply["section"], random.Random(1)
    for _ in range(KILLS):
        answered = resume_and_kill(answered, delay=chance.uniform(0, 0.02))
    return answered


if __name__ == "__main__":
    print(kill_again_and_again())

"""Commands end cleanly, with their workers, when they are interrupted or killed."""

import os
import signal
import subprocess
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

pytestmark = pytest.mark.slow

# Each would run for many minutes. The patience is only there so that a hang fails.
LONG_JOBS = [
    "dungeon playtest bakery --policy random --games 1000000 --workers 2",
    "boss-scenarios risk Ridley --items Charge,Varia --energy-tanks 14 --trials 100000 --workers 2",
    "minicon balance --matches 50000000 --no-fast --workers 2",
]
PATIENCE = 60


@contextmanager
def started(line):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(line.split(), **pipes, text=True, start_new_session=True) as command:
        try:
            yield command
        finally:
            with suppress(ProcessLookupError):
                os.killpg(command.pid, signal.SIGKILL)


def wait_until(command, reached):
    process, deadline = psutil.Process(command.pid), time.monotonic() + PATIENCE
    while not reached(process):
        assert command.poll() is None, command.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.002)


def importing(process):
    return any("rapidjson" in mapped.path for mapped in process.memory_maps())


def starting_workers(process):
    return len(process.children()) > 1


def working(process):
    return sum(child.cpu_times().user > 1 for child in process.children()) == 2


@pytest.mark.parametrize("moment", [importing, starting_workers, working])
@pytest.mark.parametrize("line", LONG_JOBS, ids=lambda line: line.split()[0])
def test_one_ctrl_c_ends_a_command_quietly(line, moment):
    with started(line) as command:
        wait_until(command, moment)
        os.killpg(command.pid, signal.SIGINT)
        # The pipes close only when every worker has gone too.
        assert command.communicate(timeout=PATIENCE) == ("", "")
        assert command.returncode == 130


@pytest.mark.parametrize("line", LONG_JOBS, ids=lambda line: line.split()[0])
def test_workers_end_with_a_killed_parent(line):
    with started(line) as command:
        wait_until(command, working)
        command.kill()
        assert "Traceback" not in command.communicate(timeout=PATIENCE)[1]

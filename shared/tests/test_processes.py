import os
import subprocess
import sys
import threading
from concurrent.futures import BrokenExecutor

import pytest

from gamerules.plumbing.processes import Pool


def test_shutting_down_ends_work_that_is_under_way():
    with Pool(1) as pool:
        assert pool.submit(lambda: os.getpid()).result() != os.getpid()
        endless = pool.submit(lambda: threading.Event().wait())
    with pytest.raises(BrokenExecutor):
        endless.result()


def test_a_killed_script_is_not_run_again_and_leaves_no_worker_and_no_warning(tmp_path):
    (tmp_path / "random.py").write_text("raise SystemExit('a file of the user was imported')")
    script = tmp_path / "scripts" / "unguarded.py"
    script.parent.mkdir()
    script.write_text(
        "import os, threading\n"
        "from gamerules.plumbing.processes import Pool\n"
        "pool = Pool(1)\n"
        "print(pool.submit(abs, -7).result(), flush=True)\n"
        "pool.submit(lambda: threading.Event().wait())\n"
        "os._exit(0)\n"
    )
    # The pipes close only when the worker has gone too.
    done = subprocess.run(
        [sys.executable, script], cwd=tmp_path, capture_output=True, text=True, timeout=120
    )
    assert (done.stdout, done.stderr) == ("7\n", "")

"""Child processes for searches, so that one never slows a game and can be stopped at any point."""

import contextlib
import functools
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import BinaryIO

import cloudpickle  # type: ignore[import-untyped]

from dungeon import extensions
from dungeon.errors import InvalidActionError
from dungeon.limits import MAX_WAITING_SEARCHES
from gamerules import GameRulesError, LimitError

_Child = subprocess.Popen[bytes]


class Job:
    """One piece of work. `outcome` gets its value, or the refusal that ended it."""

    def __init__(self) -> None:
        self.outcome: Future[object] = Future()
        self.outcome.set_running_or_notify_cancel()
        self._child: _Child | None = None
        self._lock = threading.Lock()

    def stop(self) -> None:
        """End it at once, unless it is over."""
        with self._lock:
            if not self.outcome.done():
                self.outcome.set_exception(InvalidActionError("the search was cancelled"))
                if self._child:
                    self._child.kill()

    def give_to(self, child: _Child) -> bool:
        """Note who works on it, and return whether it is still wanted."""
        with self._lock:
            self._child = child
            return not self.outcome.done()

    def finish(self, value: object) -> bool:
        """Deliver a value or an exception, and return whether it was still wanted."""
        with self._lock:
            if self.outcome.done():
                return False
            if isinstance(value, Exception):
                self.outcome.set_exception(value)
            else:
                self.outcome.set_result(value)
            return True


class Workers:
    """A few processes, each started when it is first needed and kept until its job is stopped."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(max(2, min(4, os.cpu_count() or 1)))
        self._idle: list[_Child] = []
        self._jobs: set[Job] = set()

    def submit(self, work: Callable[[], object]) -> Job:
        """Queue a function, which must pickle, as must its value."""
        if len(self._jobs) >= MAX_WAITING_SEARCHES:
            raise LimitError(
                f"the server is at its limit of {MAX_WAITING_SEARCHES} searches: try again soon"
            )
        job = Job()
        self._jobs.add(job)
        job.outcome.add_done_callback(lambda _: self._jobs.discard(job))
        self._threads.submit(self._run, job, work)
        return job

    def stop(self) -> None:
        """Stop every job and every process."""
        for job in list(self._jobs):
            job.stop()
        while self._idle:
            _bury(self._idle.pop())

    def _run(self, job: Job, work: Callable[[], object]) -> None:
        if job.outcome.done():
            return
        child = None
        try:
            # A program may have registered extensions itself, and their hooks may be lambdas.
            added = cloudpickle.dumps(extensions.registered())
            child = self._child()
            assert child.stdin
            assert child.stdout
            if job.give_to(child):
                child.stdin.write(pickle.dumps((added, pickle.dumps(work))))
                child.stdin.flush()
                if not job.finish(pickle.load(child.stdout)):
                    raise EOFError
            self._idle.append(child)
        except Exception as error:
            job.finish(error)
            if child:
                _bury(child)

    def _child(self) -> _Child:
        with contextlib.suppress(IndexError):
            while (child := self._idle.pop()).poll() is not None:
                _bury(child)
            return child
        # `multiprocessing` would run the caller's script again. Its own session spares it Ctrl+C.
        return subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,
        )


def _bury(child: _Child) -> None:
    with contextlib.suppress(OSError), child:
        child.kill()


def serve() -> None:
    """Be a worker. This thread only reads, so the process ends with the server, even mid-search."""
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            added, work = pickle.load(sys.stdin.buffer)
            threading.Thread(target=_work, args=(added, work, answers)).start()
    os._exit(0)


@functools.lru_cache(maxsize=1)
def _adopt(added: bytes) -> None:
    """Play by the server's definitions: a proof under any others would be worthless."""
    wanted = pickle.loads(added)
    for name in reversed(extensions.registered()):
        extensions.unregister(name)
    for name, definitions in wanted.items():
        extensions.register(name, *definitions)


def _work(added: bytes, work: bytes, answers: BinaryIO) -> None:
    try:
        _adopt(added)
        answer = pickle.dumps(pickle.loads(work)())
    except GameRulesError as error:
        answer = pickle.dumps(InvalidActionError(str(error)))
    except Exception:
        answer = pickle.dumps(RuntimeError(traceback.format_exc()))
    answers.write(answer)
    answers.flush()

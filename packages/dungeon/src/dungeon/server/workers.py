"""Child processes for searches, so that one never slows a game and can be stopped at any point."""

import contextlib
import functools
import os
import pickle
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor

import cloudpickle  # type: ignore[import-untyped]

from dungeon import extensions
from dungeon.errors import InvalidActionError
from dungeon.limits import MAX_WAITING_SEARCHES
from gamerules import GameRulesError, LimitError
from gamerules.plumbing.processes import Pool


class Job:
    """One piece of work. `outcome` gets its value, or the refusal that ended it."""

    def __init__(self) -> None:
        self.outcome: Future[object] = Future()
        self.outcome.set_running_or_notify_cancel()
        self._child: Pool | None = None
        self._lock = threading.Lock()

    def stop(self) -> None:
        """End it at once, unless it is over."""
        with self._lock:
            if not self.outcome.done():
                self.outcome.set_exception(InvalidActionError("the search was cancelled"))
                if self._child:
                    self._child.shutdown(wait=False)

    def give_to(self, child: Pool) -> bool:
        """Note who works on it, and return whether it is still wanted."""
        with self._lock:
            self._child = child
            return not self.outcome.done()

    def finish(self, value: object) -> bool:
        """Deliver a value or an exception, and return whether it was still wanted."""
        with self._lock:
            if self.outcome.done():
                return False
            if isinstance(value, BaseException):
                self.outcome.set_exception(value)
            else:
                self.outcome.set_result(value)
            return True


class Workers:
    """A few processes, each started when it is first needed and kept until its job is stopped."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(max(2, min(4, os.cpu_count() or 1)))
        self._idle: list[Pool] = []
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
            self._idle.pop().shutdown()

    def _run(self, job: Job, work: Callable[[], object]) -> None:
        if job.outcome.done():
            return
        try:
            # A program may have registered extensions itself, and their hooks may be lambdas.
            child, answer = self._start(cloudpickle.dumps(extensions.registered()), work)
        except Exception as error:
            job.finish(error)
            return
        if job.give_to(child) and job.finish(answer.exception() or answer.result()):
            self._idle.append(child)
        else:
            child.shutdown()

    def _start(self, added: bytes, work: Callable[[], object]) -> tuple[Pool, Future[object]]:
        """Hand the work to a pool of one, so that stopping it stops nobody else's."""
        while True:
            child = Pool(1)
            with contextlib.suppress(IndexError):
                child = self._idle.pop()
            with contextlib.suppress(BrokenExecutor):
                return child, child.submit(_work, added, pickle.dumps(work))


@functools.lru_cache(maxsize=1)
def _adopt(added: bytes) -> None:
    """Play by the server's definitions: a proof under any others would be worthless."""
    wanted = pickle.loads(added)
    for name in reversed(extensions.registered()):
        extensions.unregister(name)
    for name, definitions in wanted.items():
        extensions.register(name, *definitions)


def _work(added: bytes, work: bytes) -> object:
    """Do the work, which may name an extension's types and so is unpickled after they are known."""
    _adopt(added)
    try:
        return pickle.loads(work)()
    except GameRulesError as error:
        raise InvalidActionError(str(error)) from None

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

from gamerules import GameRulesError
from gamerules.plumbing.chunks import map_chunks, spans


def die_on_five_in_a_worker(number):
    if number == 5 and multiprocessing.parent_process():
        os._exit(1)
    return -number


def test_spans_cover_the_range_once():
    assert list(spans(7, 3)) == [range(3), range(3, 6), range(6, 7)]
    with pytest.raises(GameRulesError, match="at least 1"):
        spans(7, 0)


def test_results_keep_their_order_on_an_executor():
    with ThreadPoolExecutor(3) as pool:
        assert list(map_chunks(str, range(1000), pool)) == list(map_chunks(str, range(1000)))


def test_a_dead_worker_loses_no_chunk():
    with ProcessPoolExecutor(2) as pool, pytest.warns(RuntimeWarning, match="worker died"):
        results = list(map_chunks(die_on_five_in_a_worker, range(400), pool))
    assert results == [-number for number in range(400)]


def test_an_error_in_a_chunk_reaches_the_caller():
    with ThreadPoolExecutor(1) as pool, pytest.raises(ZeroDivisionError):
        list(map_chunks(lambda number: 1 / number, [1, 0], pool))

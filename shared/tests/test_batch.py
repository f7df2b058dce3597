import json
import subprocess
import sys

from gamerules.plumbing.documents import MAX_BYTES

DOUBLER = [
    sys.executable,
    "-c",
    """
from gamerules.plumbing.batch import serve_batch
from gamerules.plumbing.commands import run
from gamerules.plumbing.documents import as_int

run(lambda *_, **__: serve_batch(lambda request: {"twice": 2 * as_int(request["n"])}), SyntaxError)
""",
]


def answers(*lines):
    run = subprocess.run(DOUBLER, input=b"".join(lines), capture_output=True, check=True)
    return [json.loads(line) for line in run.stdout.splitlines()]


def test_a_bad_line_gets_an_error_and_the_rest_go_on():
    first, bad_value, not_json, too_long, last = answers(
        b'\xef\xbb\xbf{"id": 1.5, "n": 1}\r\n',
        b"\n",
        b'{"id": "b", "n": 0.5}\n',
        b"oops\n",
        b"1" * (2 * MAX_BYTES + 5) + b"\n",
        b'{"n": "4"}',
    )
    assert first == {"id": 1.5, "twice": 2}
    assert bad_value == {"id": "b", "error": "expected a whole number, got 0.5"}
    assert not_json["error"].startswith("request 4: line 1, column 1: not JSON")
    assert "limit of 8,388,608 characters" in too_long["error"]
    assert last == {"id": None, "twice": 8}


def test_a_file_of_requests_may_be_utf_16_but_not_a_legacy_encoding():
    requests = '{"id": "é", "n": 1}\r\n{"n": 2}\r\n'
    assert answers(requests.encode("utf-16")) == [{"id": "é", "twice": 2}, {"id": None, "twice": 4}]
    garbled, plain = answers(requests.encode("cp1252"))
    assert "not UTF-8" in garbled["error"]
    assert plain["twice"] == 4


def test_each_answer_comes_before_the_next_request():
    with subprocess.Popen(
        DOUBLER, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
    ) as tool:
        for n in range(3):
            tool.stdin.write(b'{"n": %d}\n' % n)
            assert json.loads(tool.stdout.readline())["twice"] == 2 * n


def test_a_reader_that_leaves_causes_no_traceback():
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(DOUBLER, **pipes) as tool:
        tool.stdout.close()
        tool.stdin.write(b'{"n": 1}\n')
        tool.stdin.close()
        assert tool.stderr.read() == b""
    assert tool.returncode == 141


def test_an_id_is_kept_in_any_letter_case_and_on_a_garbled_line():
    shouted, marked, garbled = answers(
        b'{"ID": 1, "n": 1}\n',
        '{"id": "\N{REPLACEMENT CHARACTER}", "n": 2}\n'.encode(),
        b'{"id": 3, "n": "\xe9"}\n',
    )
    assert shouted == {"id": 1, "twice": 2}
    assert marked == {"id": "\N{REPLACEMENT CHARACTER}", "twice": 4}
    assert garbled == {"id": 3, "error": "request 3: not UTF-8 text; send it as UTF-8"}

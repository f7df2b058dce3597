import pytest

from gamerules import GameRulesError
from gamerules.plumbing.commands import run


class UsageError(Exception):
    pass


def finish(result):
    def app(*_, **__):
        if isinstance(result, BaseException):
            raise result
        return result

    with pytest.raises(SystemExit) as stop:
        run(app, UsageError)
    return stop.value.code


@pytest.mark.parametrize(("result", "status"), [(None, 0), (1, 1), (KeyboardInterrupt(), 130)])
def test_the_exit_status(result, status):
    assert finish(result) == status


@pytest.mark.parametrize("kind", [GameRulesError, UsageError])
def test_bad_input_gives_one_safe_message_and_status_two(kind, capsys):
    assert finish(kind("no \x1b[2J in mysql://me:s3cret@127.0.0.1/game")) == 2
    assert capsys.readouterr() == ("", "error: no \\x1b[2J in mysql://me:***@127.0.0.1/game\n")

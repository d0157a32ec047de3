import io

import des
from des.cli.prompts import Prompter
from des.core.dice import AskedDice
from des.core.log import Log
from des.files.examples import examples
from des.game import play


def asked(monkeypatch, capsys, tells):
    monkeypatch.setattr("sys.stdin", io.StringIO("9\n2\n4\n1\n3\n"))
    log = Log()
    result = play(des.load(examples()["hub"]), AskedDice(Prompter(log, tells=tells).ask_for_die), log)
    assert result.rolls == (2, 4, 1, 3)
    return capsys.readouterr().err


def test_each_roll_is_asked_for_after_its_cause_is_told_once(monkeypatch, capsys):
    told = asked(monkeypatch, capsys, tells=True)
    assert told.index("Tender tractors Northbound") < told.index("Roll a d6")
    assert told.count("Tender tractors Northbound") == 1


def test_nothing_is_told_where_there_are_secrets(monkeypatch, capsys):
    assert "tractors" not in asked(monkeypatch, capsys, tells=False)

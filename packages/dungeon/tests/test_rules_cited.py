import re
from pathlib import Path


def test_every_daggered_rule_has_a_test_named_for_it(reference):
    rulebook = (reference / "dungeon" / "RULES.md").read_text(encoding="utf-8")
    daggered = set(re.findall(r"\b([A-Z]\d+)†", rulebook))
    cited = {
        word
        for path in Path(__file__).parent.glob("test_*.py")
        for name in re.findall(r"^def (test_\w+)", path.read_text(encoding="utf-8"), re.MULTILINE)
        for word in name.split("_")
    }
    assert len(daggered) > 50
    assert daggered - cited == set()

import re
from pathlib import Path

from des.core import limits

PAGE = Path(__file__).parent.parent.parent / "docs" / "limits.md"


def test_the_page_states_every_limit_as_it_is():
    rows = re.findall(r"\| ([\d,]+) \| `(\w+)` \|$", PAGE.read_text(encoding="utf-8"), re.MULTILINE)
    stated = {name: int(number.replace(",", "")) for number, name in rows}
    assert stated == {name: value for name, value in vars(limits).items() if name.isupper()}

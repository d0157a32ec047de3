from des.core.result import Sheet
from des.reports.text import table


def test_columns_line_up_on_a_screen_with_wide_and_combining_letters():
    sheet = Sheet("", ("Ship", "Moved"), [("大和丸", 1200), ("E\u0301toile", 7)])
    assert list(table(sheet)) == ["Ship    Moved", "大和丸  1,200", "E\u0301toile      7"]

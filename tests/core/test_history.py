import pickle

from des.core.history import History


def test_copies_grow_apart_without_seeing_each_other():
    first = History("ab")
    second, shorter = first.copy(), first.copy(1)
    for history, item in ((second, "c"), (first, "d"), (shorter, "e"), (second, "f")):
        history.append(item)
    assert ["".join(each.since(0)) for each in (first, second, shorter)] == ["abd", "abcf", "ae"]


def test_a_pickle_holds_only_what_the_copy_sees():
    assert b"secret" not in pickle.dumps(History(["known", "secret"]).copy(1))

import pytest

import sylver


def test_solve_uses_the_users_own_book_unless_told_not_to():
    assert sylver.solve("classic", [9, 10], book=False).method == "search"
    with pytest.raises(ValueError, match="no book"):
        sylver.Book().facts()
    sylver.solve("classic", [9, 10])
    assert sylver.solve("classic", [9, 10]).method.startswith("book")
    assert sylver.Book().facts([9, 10])[0]["assumed"] is False


def test_an_import_is_assumed_until_it_is_checked(tmp_path):
    book = sylver.Book(tmp_path / "book.sqlite")
    (tmp_path / "list.txt").write_text("9 10 11 12\n")
    assert book.import_csv(tmp_path / "list.txt", outcome="P") == 1
    answer = sylver.solve("classic", [9, 10, 12], book=book)
    assert answer.assumed
    assert [claim["generators"] for claim in answer.assumes] == [[9, 10, 11, 12]]
    assert "assuming that {9, 10, 11, 12} is P, from " in str(answer)
    assert book.check([9, 10, 11, 12]) == {"confirmed": 1, "not_reached": 0}
    assert not sylver.solve("classic", [9, 10, 11, 12], book=book).assumed

    assert [9, 10, 11, 12] in [row["position"] for row in book.export(outcome="P")]
    book.export(tmp_path / "out.csv", outcome="P")
    assert "9 10 11 12,P" in (tmp_path / "out.csv").read_text()
    assert "13" in book.strategy([9, 10, 11, 12])


def test_a_wrong_fact_is_reported_and_withdrawn(tmp_path):
    book = sylver.Book(tmp_path / "book.sqlite")
    (tmp_path / "list.txt").write_text("4 5\n")
    book.import_csv(tmp_path / "list.txt", outcome="P")
    with pytest.raises(sylver.CheckFailed, match="list.txt"):
        book.check()
    assert "{4, 5}" in book.withdraw(source="list.txt")[0]
    assert sylver.solve("classic", [4, 5], book=book).winning_moves == [11]


def test_a_damaged_book_gives_no_answer(tmp_path):
    (tmp_path / "book.sqlite").write_text("no database " * 100)
    with pytest.raises(OSError, match="book.sqlite"):
        sylver.Book(tmp_path / "book.sqlite").facts()

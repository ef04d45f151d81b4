import pickle
import random
from math import gcd

import pytest

import sylver
from sylver import Semigroup


def test_every_invariant_meets_its_definition():
    chance = random.Random(18)
    for _ in range(200):
        numbers = chance.sample(range(2, 30), chance.randint(2, 5))
        if gcd(*numbers) != 1:
            continue
        members = {0}
        for x in range(1, 2000):
            if any(x - g in members for g in numbers):
                members.add(x)
        gaps = [x for x in range(1, 1000) if x not in members]
        positive = sorted(members)[1:]
        m = chance.choice(positive[:20])

        s = Semigroup(numbers)
        assert (s.gaps, s.genus, s.frobenius) == (gaps, len(gaps), gaps[-1])
        assert s.multiplicity == positive[0]
        sums = {a + b for a in positive[:30] for b in positive[:30]}
        assert s.generators == sorted(set(numbers) - sums)
        assert s.pseudo_frobenius == [x for x in gaps if all(x + g in members for g in numbers)]
        assert s.apery_set(m) == [min(x for x in members if x % m == i) for i in range(m)]
        assert s.is_symmetric == all(gaps[-1] - x in members for x in gaps) == (s.type == 1)
        assert s.is_pseudo_symmetric == (s.pseudo_frobenius == [gaps[-1] / 2, gaps[-1]])
        assert [x for x in range(-3, 60) if x in s] == sorted(members & set(range(60)))
        assert Semigroup.from_gaps(gaps) == s == pickle.loads(pickle.dumps(s))


def test_a_long_list_of_gaps():
    s = Semigroup([300, 301])
    assert Semigroup.from_gaps(s.gaps) == s


def test_the_natural_numbers():
    s = Semigroup([1])
    assert (s.gaps, s.frobenius, s.type, s.apery_set()) == ([], -1, 1, [0])


def test_it_is_a_position():
    s = Semigroup("NumericalSemigroup(5, 4, 9);")
    assert sylver.solve("classic", s).winning_moves == [11]
    assert sylver.solve("simplified", s.after(11), n=10).outcome == "P"
    assert 10**40 in s and -(10**40) not in s and len({s, Semigroup([4, 5])}) == 1


def test_what_is_no_semigroup_or_too_large_is_refused():
    with pytest.raises(ValueError, match="gcd"):
        Semigroup([4, 6])
    with pytest.raises(ValueError):
        Semigroup.from_gaps([1, 4])
    with pytest.raises(ValueError, match="7 is none"):
        Semigroup([4, 5]).apery_set(7)
    huge = Semigroup([99_999, 10**9])
    assert huge.frobenius == 99_999 * 10**9 - 99_999 - 10**9
    with pytest.raises(MemoryError, match="limit"):
        _ = huge.gaps

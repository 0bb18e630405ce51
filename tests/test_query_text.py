import pickle
import re
from decimal import Decimal
from itertools import product

import pytest

from fsc import InputError, LimitError, every, name, parse_query
from fsc.query.checks import checked_text
from fsc.query.paths import compile_path
from fsc.query.tree import Aggregate

A, HOSTS = name("a"), every("host")


@pytest.mark.parametrize(
    ("query", "text"),
    [
        (name('say "é"\n\\'), r'name("say \"é\"\n\\")'),
        (A.follow("^p+/q", leave_out=True), 'name("a").follow("^p+/q", leave_out=True)'),
        (HOSTS.having("owner", A | A), 'every("host").having("owner", name("a") | name("a"))'),
        (HOSTS.where("size", "==", -0.10), 'every("host").where("size", "=", -0.1)'),
        (HOSTS.where("up", "=", True), 'every("host").where("up", "=", True)'),
        (
            A.where("n", "<", Decimal("0.12345678901234567890123456789012")),
            'name("a").where("n", "<", 0.12345678901234567890123456789012)',
        ),
        (A.where("n", ">", A.mean("n")), 'name("a").where("n", ">", name("a").mean("n"))'),
        (HOSTS.bottom(2, "count(^p)"), 'every("host").bottom(2, count("^p"))'),
        (A.table("p", Aggregate("sum", "q", A)), 'name("a").table("p", sum("q", name("a")))'),
        (((A | A) & A).count(), '((name("a") | name("a")) & name("a")).count()'),
        (A - A - (A - A), 'name("a") - name("a") - (name("a") - name("a"))'),
    ],
)
def test_a_query_goes_round_through_its_text(query, text):
    assert str(query) == checked_text(query) == text
    assert parse_query(text) == query == pickle.loads(pickle.dumps(query))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('name("é").folow("p")', 'column 11: no method is named "folow". Did you mean "follow"?'),
        ('  evry("a")', 'column 3: no function is named "evry". Did you mean "every"?'),
        ('name("a").count', "column 11: count needs parentheses"),
        ('name("a").count().follow("p")', "column 19: count() gives one value, so it must come"),
        ('name("a").where("n", "contain", "x")', 'Did you mean "contains"?'),
        ('name("a").where("n" > 3)', 'column 17: compare as in where("size", ">", 10)'),
        ('name("a").top("n")', "take a whole number from 1"),
        ('name("a").follow()', "it takes path, leave_out"),
        ('name("a") and name("b")', "the operators are &"),
        ('name("a") & "b"', "'b' is not a query"),
        ('count(every("a"))', "write it after the query"),
        ("name(db01)", "column 6: db01 is not in quotes"),
        ('name("a"', "column 5: '(' was never closed"),
        ('name("a").where("n", "<", 1e999)', "within 400 digits"),
        ('name("\\0")', "NUL"),
        ("", "it is empty"),
        ('print("run")', 'no function is named "print"'),
        ('name("a").__class__("b")', 'no method is named "__class__"'),
    ],
)
def test_bad_text_gets_its_column_and_cause(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        parse_query(text)


@pytest.mark.parametrize(
    "text",
    [
        "(" * 300 + 'name("a")' + ")" * 300,
        'name("a")' + '.follow("p")' * 100,
        "|".join(['name("a")'] * 900),
        f'name("{"a" * 10_000}")',
    ],
    ids=["parentheses", "methods", "operators", "length"],
)
def test_text_past_a_limit_is_refused(text):
    with pytest.raises(LimitError):
        parse_query(text)


def test_the_same_limits_hold_for_a_query_built_in_python():
    deep = wide = A
    for _ in range(99):
        deep, wide = deep.follow("p"), wide | wide
    assert parse_query(checked_text(deep)) == deep
    for query in (deep.follow("p"), wide):
        with pytest.raises(LimitError):
            checked_text(query)


@pytest.mark.parametrize(
    "path", ["a{1,2}", "a{2}/b", "(a/b?){2,}", "(a|b/a){,2}/b", "(a?){2,3}", "((a{2}/b){1,2})+"]
)
def test_depth_bounds_accept_what_a_regular_expression_does(path):
    automaton = compile_path(path, str)
    for word in ("".join(word) for size in range(8) for word in product("ab", repeat=size)):
        states = {0}
        for letter in word:
            moves = [move for state in states for move in automaton.transitions[state]]
            states = {move.target for move in moves if move.relation == letter}
        accepted = any(automaton.accepting[state] for state in states)
        assert accepted == bool(re.fullmatch(path.replace("/", ""), word)), word


@pytest.mark.parametrize("path", ["a{0}", "a{3,2}", "a{}", "a+{2}", "{2}", "a{1,501}", "a{1,2"])
def test_bad_depth_bounds_are_refused(path):
    with pytest.raises(InputError):
        compile_path(path, str)

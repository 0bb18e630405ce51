"""Random facts and queries, and what plain set arithmetic makes of them. It shares no engine code.

A path is made together with its meaning: the fewest hops that it takes from each name to each.
"""

import operator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from fsc import every, name
from fsc.query.tree import Aggregate

THINGS = [f"t{number}" for number in range(9)]
# Repeats, one number in two spellings, and two numbers that share a float.
CELLS = ["1", "2", "2.0", "7", "-3.5", "0.1", "0.10000000000000000001", "1,200"]
OPERATORS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def random_facts(draw):
    facts = {("t0", "p", "t1"), ("t0", "q", "t2"), ("t0", "type", "a"), ("t1", "type", "b")}
    facts |= {(thing, "size", draw.choice(CELLS)) for thing in ("t0", "t3")}
    for thing in THINGS:
        for relation, tails, chance in (
            ("p", THINGS, 0.17),
            ("q", THINGS, 0.12),
            ("type", ["a", "b"], 0.55),
            ("size", CELLS, 0.14),
        ):
            facts |= {(thing, relation, tail) for tail in tails if draw.random() < chance}
    return sorted(facts)


def number(cell):
    return Fraction(cell.replace(",", ""))


def decimal(value):
    millionths = round(value * 10**6)
    whole, part = divmod(abs(millionths), 10**6)
    return f"{'-' * (millionths < 0)}{whole}.{part:06}".rstrip("0").rstrip(".")


def fewest(*hop_counts):
    found = {}
    for key, hops in (item for counts in hop_counts for item in counts):
        found[key] = min(hops, found.get(key, hops))
    return found


def then(first, second):
    return fewest(
        ((a, d), m + n) for (a, b), m in first.items() for (c, d), n in second.items() if b == c
    )


@dataclass
class Things:
    """A query, and for each of its things the length of the shortest chain to it."""

    query: object
    hops: dict


class Oracle:
    def __init__(self, facts, draw, never=()):
        self.facts, self.draw, self.never = facts, draw, set(never)

    def path(self, depth=2):
        """Its text, and a function from the names that no hop may reach to its meaning."""
        draw = self.draw
        shape = draw.choice(["hop"] * 3 + ["/", "|", "repeat", "repeat"] if depth else ["hop"])
        if shape == "hop":
            relation, back = draw.choice("pq"), draw.random() < 0.4
            pairs = [(t, h) if back else (h, t) for h, r, t in self.facts if r == relation]
            return "^" * back + relation, lambda shut: {p: 1 for p in pairs if p[1] not in shut}
        (text, one), (other_text, other) = self.path(depth - 1), self.path(depth - 1)
        if shape == "/":
            return f"({text})/({other_text})", lambda shut: then(one(shut), other(shut))
        if shape == "|":
            return f"{text}|{other_text}", lambda shut: fewest(
                one(shut).items(), other(shut).items()
            )
        mark, least, most = draw.choice([("+", 1, 9), ("*", 0, 9), ("{1,2}", 1, 2), ("{2}", 2, 2)])

        def repeated(shut):
            powers, step = [{(thing, thing): 0 for thing in THINGS}], one(shut)
            for _ in range(most):
                powers.append(then(powers[-1], step))
            return fewest(*[power.items() for power in powers[least:]])

        return f"({text}){mark}", repeated

    def sizes(self, holders):
        return [number(t) for h, r, t in self.facts if r == "size" and h in holders]

    def measure(self):
        """A measure, and a function from a thing to its values."""
        text, meaning = self.path(1)
        pairs, shape = meaning(self.never), self.draw.choice(["own", "own", "far", *FOLDS, "count"])

        def ends(thing):
            return {end for start, end in pairs if start == thing}

        if shape == "own":
            return "size", lambda thing: self.sizes({thing})
        if shape == "far":
            return f"({text})/size", lambda thing: self.sizes(ends(thing))
        among = self.things(0) if self.draw.random() < 0.3 else None
        kept, query = (set(THINGS), None) if among is None else (set(among.hops), among.query)
        if shape == "count":
            return Aggregate("count", text, query), lambda thing: [len(ends(thing) & kept)]

        def folded(thing):
            values = self.sizes(ends(thing) & kept)
            return [FOLDS[shape](values)] if values else []

        return Aggregate(shape, f"({text})/size", query), folded

    def things(self, depth):
        draw = self.draw
        if depth == 0:
            if draw.random() < 0.35:
                thing = draw.choice(sorted({h for h, _, _ in self.facts}))
                return Things(name(thing), {thing: 0})
            kind = draw.choice("ab")
            members = {h for h, r, t in self.facts if (r, t) == ("type", kind)} - self.never
            return Things(every(kind), dict.fromkeys(members, 0))
        step = draw.choice([self.follow, self.follow, self.having, self.where, self.top, self.pair])
        return step(self.things(draw.randrange(depth)), depth - 1)

    def follow(self, source, _):
        (text, meaning), leave_out = self.path(), self.draw.random() < 0.2
        shut = self.never | (set(source.hops) if leave_out else set())
        ways = [
            (end, source.hops[a] + n) for (a, end), n in meaning(shut).items() if a in source.hops
        ]
        hops = {end: n for end, n in fewest(ways).items() if end not in shut}
        return Things(source.query.follow(text, leave_out), hops)

    def having(self, source, depth):
        (text, meaning), other = (
            self.path(),
            self.things(depth) if self.draw.random() < 0.7 else None,
        )
        starts = {a for a, end in meaning(self.never) if other is None or end in other.hops}
        return only(source, starts, source.query.having(text, other and other.query))

    def where(self, source, depth):
        (measure, values), op = self.measure(), self.draw.choice(list(OPERATORS))
        if self.draw.random() < 0.25:
            given, bound = self.fold(self.things(depth))
        else:
            cell = self.draw.choice(CELLS)
            given, bound = Decimal(cell.replace(",", "")), number(cell)
        kept = {
            t
            for t in source.hops
            if bound is not None and any(OPERATORS[op](v, bound) for v in values(t))
        }
        return only(source, kept, source.query.where(measure, op, given))

    def top(self, source, _):
        (measure, values), n, sign = (
            self.measure(),
            self.draw.randint(1, 3),
            self.draw.choice([1, -1]),
        )
        best = {t: max(sign * value for value in values(t)) for t in source.hops if values(t)}
        kept = {t for t in best if sum(other > best[t] for other in best.values()) < n}
        return only(
            source, kept, (source.query.top if sign > 0 else source.query.bottom)(n, measure)
        )

    def pair(self, left, depth):
        right, sign = self.things(depth), self.draw.choice("&|-")
        if sign == "|":
            return Things(left.query | right.query, fewest(left.hops.items(), right.hops.items()))
        if sign == "-":
            return only(left, left.hops.keys() - right.hops.keys(), left.query - right.query)
        hops = {t: n or right.hops[t] for t, n in left.hops.items() if t in right.hops}
        return Things(left.query & right.query, hops)

    def fold(self, source):
        """A query for one number, and that number or None."""
        function = self.draw.choice(["count", *FOLDS])
        if function == "count":
            return source.query.count(), len(source.hops)
        measure, values = "size", self.sizes(source.hops)
        if self.draw.random() < 0.5:
            text, meaning = self.path(1)
            ends = {end for start, end in meaning(self.never) if start in source.hops}
            measure, values = f"({text})/size", self.sizes(ends)
        return getattr(source.query, function)(measure), FOLDS[function](values) if values else None


FOLDS = {"sum": sum, "mean": lambda values: sum(values) / len(values), "min": min, "max": max}


def only(source, kept, query):
    return Things(query, {thing: hops for thing, hops in source.hops.items() if thing in kept})

from datetime import datetime
from decimal import Decimal

import numpy as np
import pyarrow
import pytest
from support import triples

from fsc import Facts, InputError
from fsc.facts.builder import FactsBuilder
from fsc.facts.cells import as_date, as_number
from fsc.facts.kinds import KindInfo
from fsc.facts.vocabulary import Vocabulary


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("007", "7"), ("1,200", "1200"), ("$5", "5"), ("-$5.50", "-5.5"), ("12%", "12")],
        *[("(7)", "-7"), ("−3", "-3"), ("1e3", "1000"), (".5", "0.5"), ("1 200", "1200")],
        *[(text, None) for text in ("1,20", "0,123", "1.2.3", "NaN", "--1", "1_0", "٣", "$")],
    ],
)
def test_a_cell_as_a_number(text, number):
    assert as_number(text) == (number and Decimal(number))


def test_a_decimal_comma_is_read_only_where_declared():
    assert as_number("1.200,5", "decimal_comma") == Decimal("1200.5")
    assert as_number("1.200,5") is None


@pytest.mark.parametrize(
    "text",
    ["2024-04-13", "2024/4/13", "13/04/2024", "4/13/2024", "13 April 2024", "Apr 13th, 2024"],
)
def test_a_cell_as_a_date(text):
    assert as_date(text) == datetime(2024, 4, 13)


def test_a_date_that_could_be_either_follows_its_column_or_is_left_out():
    assert as_date("03/04/2024") is None
    assert as_date("2024-13-04") is None
    values = Facts(triples("a|due|03/04/2024; b|due|13/04/2024")).values("due")
    assert values.type == "date"
    assert np.diff(values.keys("date")).tolist() == [10 * 86_400]


def test_kinds_follow_from_plain_triples():
    facts = Facts(triples("db01|type|host; host|is_a|machine; web|instance_of|service"))
    assert facts.kinds.names == ["host", "machine", "service"]
    assert facts.store.names.of(facts.members("machine")) == ["db01", "host"]


def built():
    builder = FactsBuilder()
    builder.kinds["Port"] = KindInfo(key=["code"], label=["name"])
    builder.add_thing("Port:1", "Orn", ["Port"], "Port row {}", 2)
    builder.add_thing("Town:1", "Orn", ["Town"])
    builder.add("Port:1", "type", "Town")
    heads = builder.intern(pyarrow.array(["Port:1", "Port:1"]))
    tails = builder.intern(pyarrow.chunked_array([["ORN"], ["ORN"]]))
    builder.add_column("code", heads, tails, "{a}.csv line {}", np.array([7, 8]))
    return builder.build()


def test_a_thing_is_found_by_label_key_or_id():
    facts = built()
    find = Vocabulary(facts, []).find
    assert find("Orn") == ["Port:1", "Town:1"]
    assert find("ORN") == find("Port:1") == find("Orn (Port:1)") == ["Port:1"]
    assert facts.store.names.of(facts.members("Town")) == ["Town:1"]


def test_origins_are_kept_and_not_digested():
    facts = built()
    assert facts.origin(("Port:1", "code", "ORN")) == "{a}.csv line 7"
    assert Facts(facts.triples(), **facts.declarations()).digest() == facts.digest()


def test_an_empty_name_is_refused_in_bulk_too():
    with pytest.raises(InputError, match="cannot be empty"):
        FactsBuilder().intern(pyarrow.array(["a", ""]))

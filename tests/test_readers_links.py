import pytest
from tables import cells, labels, rows_in, write_folder, write_workbook

from fsc import ChatRuntime, CognitiveTurnPipeline, InputError, InputWarning, load_facts, name
from fsc.ratification.pack import parse_pack

pytestmark = pytest.mark.filterwarnings("error::fsc.errors.InputWarning")

SHOP = {
    "customers": "id,name,code/1,Ida,A/2,Ove,B/3,Pia,C",
    "employees": "id,name,manager_id/1,Ulf,/2,Eva,1/3,Kim,2",
}


@pytest.fixture
def read(tmp_path):
    def read(pack="", **tables):
        folder = write_folder(tmp_path / f"shop{len(list(tmp_path.iterdir()))}", rows_in(tables))
        return load_facts(folder, tables=parse_pack(pack).tables)

    return read


@pytest.mark.parametrize(
    ("column", "values", "found"),
    [
        ("customer_id", "2 3", "Ove"),
        ("CustomerID", "2.0 3.0", "Ove"),
        ("customerid", "2 3", "Ove"),
        ("cust_no", "2 3", "Ove"),
        ("billed_customer_id", "2 3", "Ove"),
        ("customer", "B C", "Ove"),
        ("sales_rep_id", "2 3", "Eva"),
        ("parent_id", "2 1", "jug"),
        ("customer_id", "7 8", "7"),  # the name alone
        ("quantity", "2 3", "2"),  # the values alone
        ("grade", "B C", "B"),
        ("customers", "2 3", "2"),
        ("num_employees", "2 3", "2"),
    ],
)
def test_a_link_needs_both_name_and_values(read, column, values, found):
    first, second = values.split()
    facts = read(**SHOP, orders=f"id,name,{column}/1,cup,{first}/2,jug,{second}")
    assert cells(facts, "cup", column) == [found]
    assert facts.kind_info["orders"].inferred == ([] if found == first else [column])
    assert cells(facts, "Kim", "manager_id") == ["Eva"]


def test_a_reference_to_nothing_is_kept_and_noted(read):
    facts = read(**SHOP, orders="name,customer_id/cup,1/jug,2/pot,9")
    assert cells(facts, "pot", "customer_id") == ["9"]
    assert "customer_id: 1 of 3 references, such as '9', name no row of customers" in facts.notes[0]


def test_a_link_that_could_go_two_ways_goes_neither(read):
    facts = read(**SHOP, users="id,name/1,root/2,guest", orders="name,owner_id/cup,1/jug,2")
    assert cells(facts, "cup", "owner_id") == ["1"]
    assert "orders.owner_id could refer to employees or users" in facts.notes[0]


def test_a_list_of_other_rows_keys(read):
    facts = read(towns="name,tag,borders,size/Orn,OR,BR;HA,1/Bree,BR,OR,2/Hale,HA,OR,3")
    assert cells(facts, "Orn", "borders") == ["Bree", "Hale"]
    assert facts.kind_info["towns"].key == ["tag"]


def test_a_table_of_edges_between_rows(read):
    facts = read(ports="tag,name/OR,Orn/BR,Bree", ferries="origin,destination,count/OR,BR,5")
    assert cells(facts, "Orn", "ferries") == ["Bree"]
    assert cells(facts, "ferries:OR,BR", "count") == ["5"]


def test_nodes_beside_edges_stay_a_table(tmp_path):
    tables = rows_in({"nodes": "id,label/1,kiln/2,flue", "edges": "source,target,type/1,2,needs"})
    facts = load_facts(write_folder(tmp_path / "graph", tables), read_as="edges")
    assert cells(facts, "kiln", "needs") == ["flue"]


def test_a_table_that_joins_two_others(read):
    facts = read(**SHOP, visits="employee_id,customer_id/1,2/1,3")
    assert cells(facts, "Ulf", "visits") == ["Ove", "Pia"]
    assert len(facts.members("visits")) == 2


def test_sheets_link_as_files_do(read, tmp_path):
    tables = {**SHOP, "orders": "id,name,customer_id/1,cup,2"}
    book = write_workbook(
        tmp_path / "f.xlsx", {"Read me": [["By Ida"], ["May"]], **rows_in(tables)}
    )
    with pytest.warns(InputWarning, match="left out the sheet 'Read me'"):
        facts = load_facts(book)
    assert facts.digest() == read(**tables).digest()
    assert facts.origin(("orders:1", "customer_id", "customers:2")) == "f.xlsx orders row 2"


def test_what_a_folder_holds_besides(tmp_path):
    folder = write_folder(
        tmp_path / "potters", rows_in({"facts": SHOP["customers"], "cases": "q/a"})
    )
    (folder / "README.txt").write_text("Hello")
    (folder / ".hidden.csv").write_text("")
    facts = load_facts(folder)
    assert labels(facts, "row") == ["Ida", "Ove", "Pia"]
    assert facts.kind_info["row"].words == ["facts", "potters"]
    assert facts.notes == ["Files in potters/ that are not read: 2 (README.txt, cases.csv)."]


def test_tables_of_one_name(tmp_path):
    folders = [write_folder(tmp_path / shop, rows_in({"pots": "id,name/1,cup"})) for shop in "ab"]
    assert load_facts(*folders).kinds.names == ["a.pots", "b.pots"]


def test_a_pack_overrules(read):
    pack = """
        [tables.orders]
        kind = "sale"
        key = ["item"]
        label = ["item", "day"]
        links = { buyer = "customers.code", payer = "customers", customer_id = "" }
        lists = { glaze = "+", tags = "" }
        formats = { day = "month_first" }
    """
    header = "id,item,day,buyer,payer,customer_id,glaze,tags"
    facts = read(pack, **SHOP, orders=f"{header}/1,cup,03.04.2024,B,3,1,red+tin,a;b")
    found = [cells(facts, "sale:cup", column) for column in header.split(",")[3:]]
    assert found == [["Ove"], ["Pia"], ["1"], ["red", "tin"], ["a;b"]]
    assert labels(facts, "sale") == ["cup 03.04.2024"]
    assert (facts.formats, facts.kind_info["sale"].inferred) == ({"day": "month_first"}, [])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('label = ["nam"]', "tables.orders.label: there is no column 'nam'.*name"),
        ('key = ["size"]', "size is blank or repeated"),
        ('links = { size = "customer" }', "no table or column 'customer'.*customers"),
        ('links = { name = "orders.size" }', "repeats values"),
        ('lable = ["name"]', "tables.orders.lable: unknown key.*label"),
    ],
)
def test_a_mistake_in_the_pack(read, line, message):
    with pytest.raises(InputError, match=message):
        read(f"[tables.orders]\n{line}", **SHOP, orders="name,size/cup,1/jug,1")


def test_the_command_line_passes_pack_and_shape(fsc, tmp_path):
    (tmp_path / "pots.csv").write_text("potter,guild,seat\nIda,Kilns,Orn\nOve,Looms,Bree\n")
    (tmp_path / "pack.toml").write_text('[tables.pots]\nlabel = ["seat"]')
    options = ["--facts", "pots.csv", "--as", "table", "--pack", "pack.toml", "--json"]
    (row,) = fsc("ask", "Kilns", "--path", "^guild", *options).rows
    assert row["answers"] == ["Orn"]


STATES = [f"state {letter}" for letter in "abcdefghij"]


def test_texts_that_name_another_tables_rows_are_a_link_whatever_their_column_is_called(read):
    states = "/".join(["state_name,area", *[f"{name},{n}" for n, name in enumerate(STATES)]])
    peaks = "/".join(["peak_name,lies_in", *[f"peak {n},{name}" for n, name in enumerate(STATES)]])
    assert read(state=states, peak=peaks).kind_info["peak"].links == {"lies_in": "state"}
    few = "/".join(peaks.split("/")[:5])
    assert read(state=states, peak=few).kind_info["peak"].links == {}


def test_a_name_that_repeats_is_told_apart_by_the_row_that_it_belongs_to(read):
    states = ["state_name,capital", *[f"{name},Orn" for name in STATES[:2]]]
    states += [f"{name},town {n}" for n, name in enumerate(STATES[2:])]
    cities = ["city_name,state_name,size"]
    cities += [f"{row.split(',')[1]},{row.split(',')[0]},{n}" for n, row in enumerate(states[1:-1])]
    facts = read(state="/".join(states), city="/".join(cities))
    ask = CognitiveTurnPipeline(ChatRuntime(facts)).run
    assert [ask(f"What is the size of the capital of {s}?").answers for s in STATES[:2]] == [
        ["0"],
        ["1"],
    ]
    assert ask("What is the capital of state j?").answers == ["town 7"]  # no city has its row
    assert ask("Which state has the capital town 7?").answers == ["state j"]


RIVERS = "river_name,length,crosses/Orn,9,a/Orn,9,b/Ulf,7,a/Ulf,7,c/Bree,5,b/Bree,5,c/Dye,2,a"


def test_rows_that_repeat_a_thing_for_each_of_its_values_are_one_thing(read):
    facts = read(river=RIVERS)
    turn = CognitiveTurnPipeline(ChatRuntime(facts)).run(name("Ulf").follow("crosses"))
    assert len(facts.members("river")) == 4
    assert sorted(turn.answers) == ["a", "c"]
    assert "line 4" in str(turn.origins) and "line 5" in str(turn.origins)


@pytest.mark.parametrize(
    "tables",
    [
        {"survey": RIVERS},  # its rows are not rivers
        {"river": RIVERS.replace("Orn,9,b", "Orn,8,b")},  # namesakes
        {"river": RIVERS, "pack": "[tables.river]\nkey = []"},
    ],
)
def test_other_rows_with_one_name_stay_apart(read, tables):
    assert len(read(**tables).members(next(iter(tables)))) == 7


def test_the_second_column_of_a_pair_is_a_link_though_the_table_is_named_for_it(read):
    facts = read(lands="land,area/Arn,9/Bel,5/Cor,6", neighbour="land,neighbour/Arn,Bel/Arn,Cor")
    assert facts.kind_info["neighbour"].links == {"land": "lands", "neighbour": "lands"}


def test_a_title_that_repeats_refers_to_the_table_that_it_is_the_key_of(read):
    tables = {"papers": "title,year/Tides,2001/Mist,2004", "votes": "title,stars/Tides,3/Tides,4"}
    assert read('[tables.papers]\nkey = ["title"]', **tables).kind_info["votes"].inferred == [
        "title"
    ]
    assert read(**tables).kind_info["votes"].inferred == []

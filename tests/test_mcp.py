"""`fsc mcp`, as the SDK's own client meets it."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest
from mcp import Client, StdioServerParameters
from support import BIN, triples

from fsc import ChatRuntime, Facts, load_facts, parse_query
from fsc_flows.assistant.guide import LANGUAGE
from fsc_flows.assistant.server import server_for
from fsc_flows.assistant.tools import Tools

HOSTS = "name,zone,size,in/out\n" + "".join(
    f"db{n:03},{('east', 'west')[n % 2]},{n},{n % 3}\n" for n in range(120)
)
FLEET = """shop|type|service; db01|type|host; db02|type|host; shop|depends_on|db01; db01|size|12;
    db02|size|7; db01|zone|east; db02|zone|east; db01|owner|Ada; pay|type|API; pay|owner|Ada"""


def called(facts, *calls, keep=lambda turn: None):
    """The result of each call, in order, from a server in this process."""

    async def converse():
        async with Client(server_for(Tools(ChatRuntime(facts), keep))) as client:
            return [await client.call_tool(tool, arguments) for tool, arguments in calls]

    return asyncio.run(converse())


def results(facts, *calls):
    found = called(facts, *calls)
    for result in found:
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
    return [result.structured_content for result in found]


@pytest.fixture
def hosts(fsc):
    Path("hosts.csv").write_text(HOSTS)
    return load_facts("hosts.csv")


def test_a_stored_turn_replays_by_its_hash_though_the_warehouse_was_locked(fsc, hosts):
    question = "Which host has the highest size?"
    arguments = ["mcp", "--facts", "hosts.csv", "--store"]
    server = StdioServerParameters(command=str(BIN / "fsc"), args=arguments, env=dict(os.environ))

    async def converse():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            calls = [
                client.call_tool("ask", {"question": x}) for x in [question, "Who hates db001?"]
            ]
            return tools, [result.structured_content for result in await asyncio.gather(*calls)]

    (expected,) = fsc("ask", question, "--facts", "hosts.csv", "--json", "--store").rows
    with duckdb.connect("fsc.duckdb"):
        tools, (told, refused) = asyncio.run(converse())
    assert [tool.name for tool in tools] == ["describe", "ask", "query", "why_not"]
    assert all(tool.annotations.read_only_hint and tool.output_schema for tool in tools)
    assert told["answers"] == ["db119"] and told["origins"] == {"db119": ["hosts.csv line 121"]}
    assert all(told[key] == expected[key] for key in told.keys() & expected.keys())
    assert fsc("replay", refused["trace_hash"]).code == 0
    stored = "SELECT trace_hash FROM turns JOIN runs USING (run_id) WHERE asked_by = 'mcp'"
    assert set(fsc.sql(stored)) == {(told["trace_hash"],), (refused["trace_hash"],)}


def test_only_the_protocol_is_on_standard_output(fsc):
    Path("hosts.csv").write_text("name,size\na1,1\nb1,2\nc1,4\nTotal,7\n")  # it gives a warning
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    call = {"name": "query", "arguments": {"query": 'name("a1").follow("<http://x.test/y>")'}}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([BIN / "fsc", "mcp", "--facts", "hosts.csv"], text=True, **pipes) as fsc:
        for message in (
            {"id": 1, "method": "initialize", "params": hello},
            {"method": "notifications/initialized"},
            {"id": 2, "method": "tools/call", "params": call},
        ):
            print(json.dumps({"jsonrpc": "2.0", **message}), file=fsc.stdin, flush=True)
            if "id" in message:
                assert json.loads(fsc.stdout.readline()).keys() == {"jsonrpc", "id", "result"}
        out, err = fsc.communicate(timeout=60)
    assert (fsc.returncode, out, err.count("warning")) == (0, "", 2)


def test_describe_gives_paths_and_examples_that_work(hosts):
    (found,) = results(hosts, ("describe", {}))
    assert found["kinds"] == {"hosts": 120}
    queries = [f"every('hosts').having({field['path']!r})" for field in found["fields"]]
    queries += [example["query"] for example in found["examples"]]
    assert len(queries) >= 8
    answers = results(hosts, *[("query", {"query": query}) for query in queries])
    assert {answer["status"] for answer in answers} == {"answered"}


def test_the_recipes_in_the_guide_work():
    recipes = [line.partition(":")[2].strip() for line in LANGUAGE.splitlines()[-4:]]
    answers = results(Facts(triples(FLEET)), *[("query", {"query": query}) for query in recipes])
    assert [each["rows"] or each["answers"] for each in answers] == [
        ["db01", "db02"],
        [["east", "2"]],
        ["db02"],
        ["db01"],
    ]


def test_a_wide_schema_is_paged():
    facts = Facts([("a1", f"relation{number}", "b1") for number in range(250)])
    first, second = results(facts, ("describe", {}), ("describe", {"offset": 200}))
    assert (first["total_fields"], first["next_offset"], second["next_offset"]) == (250, 200, None)
    assert len(first["relations"] | second["relations"]) == 250


def test_the_pages_of_a_follow_up_are_of_one_turn(hosts):
    those = {"question": "Which of those have a size above 9?"}
    _, first, _, second = results(
        hosts,
        ("query", {"query": 'every("hosts").where("zone", "=", "west")'}),
        ("ask", those),
        ("query", {"query": 'every("hosts")'}),
        ("ask", those | {"offset": 50}),
    )
    assert first["answers"] + second["answers"] == [f"db{n:03}" for n in range(11, 120, 2)]
    assert (first["total"], first["next_offset"], second["next_offset"]) == (55, 50, None)
    assert first["trace_hash"] == second["trace_hash"]
    assert list(second["chains"]) == list(second["origins"]) == second["answers"]


def test_rows_are_paged_and_a_long_chain_is_cut_with_a_note(hosts):
    table, total = results(
        hosts,
        ("query", {"query": 'every("hosts").table("zone")', "offset": 3, "limit": 1}),
        ("query", {"query": 'every("hosts").sum("size")'}),
    )
    assert (table["columns"], table["rows"]) == (["name", "zone"], [["db003", "west"]])
    assert table["notes"] == ["These are answers 4 to 4 of 120."]
    assert len(total["chains"]["7140"]) == len(total["origins"]["7140"]) == 50
    assert "first 50 facts" in total["notes"][-1]


@pytest.mark.parametrize(
    ("tool", "text", "status", "said"),
    [
        ("query", 'every("host").folow("size")', "invalid", '"follow"'),
        ("query", 'every("host").follow("sise")', "invalid", '"size"'),
        ("query", '__import__("os").getcwd()', "invalid", "column"),
        ("query", "", "invalid", ""),
        ("ask", "why " * 100_000, "invalid", "limit"),
        ("query", 'name("db011").follow("size")', "refused", '"db01"'),
        ("ask", "What hates db01?", "refused", "Try: "),
        ("ask", "Actually shop depends on db02.", "invalid", "read-only"),
        ("query", "Actually shop depends on db02.", "invalid", "read-only"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_call_says_how_to_mend_it_and_changes_nothing(tool, text, status, said):
    bad, good = results(
        Facts(triples(FLEET)),
        (tool, {"question" if tool == "ask" else "query": text}),
        ("ask", {"question": "What does shop depend on?"}),
    )
    assert (bad["status"], bad["answers"]) == (status, [])
    assert said in bad["surface"] and bad["how_to_mend"]
    assert all(parse_query(each["query"]) for each in bad["suggestions"])
    assert good["answers"] == ["db01"]


def test_why_not():
    query = 'every("host").where("size", ">", 10)'
    early, given, last = results(
        Facts(triples(FLEET)),
        ("why_not", {"name": "db02"}),
        ("why_not", {"name": "db02", "query": query}),
        ("why_not", {"name": "db01"}),
    )
    assert early["status"] == "invalid"
    assert given["why_not"].endswith('where("size", ">", 10): its size is "7".')
    assert (last["why_not"], last["query"]) == ('"db01" is an answer.', query)


def test_a_turn_that_cannot_be_stored_is_not_told():
    def keep(turn):
        raise OSError("No space left on device")

    (result,) = called(Facts(triples(FLEET)), ("query", {"query": 'every("host")'}), keep=keep)
    assert result.is_error and "No space left" in result.content[0].text


def test_a_missing_extra_names_its_install_command(fsc, monkeypatch):
    monkeypatch.delitem(sys.modules, "fsc_flows.assistant.server")
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    outcome = fsc("mcp", "--facts", "hosts.csv")
    assert (outcome.code, outcome.out) == (2, "")
    assert "pip install '.[mcp]'" in outcome.err

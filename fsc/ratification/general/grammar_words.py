"""The words that mean the same whatever the data. A key is a category, then what the words mean."""

from typing import Final

from . import table

GRAMMAR_WORDS: Final = table("""
command: list, show, find, give, return, tell, name, display, get, retrieve, provide, report
command: identify, compute, calculate, determine, print, output, select, sort, order, find out
command: list out, look up, i want, i need, i want to know, i would like to know, i 'd like
command: whats, let me know, search for, take, fetch, enumerate, look for, looking for
command: i ' m looking for, i am looking for, i need to know, pull up, explain
politeness: can you, could you, would you, please, do you know, now, then, so, ok, and
me: me, us
a_list: a list of, the list of, list of
dash: -
non: non, non -
year: year, the year, the year of, years, the years
way out: outgoing, outbound, departing
way in: incoming, inbound, arriving
what: what, which, whats
who: who, whom
whose: whose
where: where
when: when
why: why, how come, how, through what, via what, by what path, through which path
why_here: why do we have, why do we need, why do we use, why do i have, why do i need
in_common: in common
shared: shared, common, mutual
how: how
how_many: how many is that
how_many: how many, count, count up, count the, count all, count all the, count the number of
how_many: count the total number of, count number of, count how many
how_much: how much, how much money
price_of: how much is, how much are, how much for, how much do we charge for, what do we charge for
what_about: what about, how about, and, and what about, and for, same for, and how about

be present: is, are, am, ' re, isn, aren
be past: was, were, wasn, weren
be: be, been, being
do present: do, does, don, doesn
do past: did, didn
have: has got, have got, has, have, had, having, hasn, haven, hadn
modal: can, could, would, will, wouldn, won
not: not, 't, never
do_not: dont, doesnt, didnt
is_not: isnt, arent, wasnt, werent
has_not: hasnt, havent
no: no, zero
without: without, missing, lacking, lack, lacks, with out
except: except, except for, other than, apart from, aside from, excluding, besides, not counting
relative: that, which, who, whom
clause: where, when, whose, while, if, whilst, for which, in which, of which, given that, such that
and: and, but also, as well as, and also, &, along with, together with
but: but, but also, yet
or: or
nor: nor
both: both, not only
either: either
neither: neither
article: the the, the, a, an, our, my
some any: any, any of, either of
some: at least one, some, one of, some of
all: all, all of, every
each_one: each, each of
other: other, another
else: else
distinct: different, distinct, unique, various
possessive: 's, ', ’
preposition: of, in, on, at, for, from, with, by, to, into, under, within, as, across, among
preposition: out of, inside, during, against, through, via, about, amongst, upon, onto
preposition through: thru
preposition on: along
particle: above, after, along, around, before, behind, below, beside, between, near, off, outside
particle: over, towards, until
each: per, for each, for every, in each, of each, by each, from each, at each, on each
each: grouped by, broken down by
by: by, in terms of, ranked by, based on, according to, measured by
named: named, called, titled, entitled, known as, by the name of, by the name
earlier: it, those, these, them, they, he, she, him, her, that one, those ones
earlier_own: its, their, his, her, his or her
nothing: nothing, nobody, no one
name_of: name of, names of, the name of, the names of
kind_of: kind of, kinds of, type of, types of, sort of, sorts of
those: those, these, that, this, such
ones: one, ones
everyone: everyone, everybody
just: just, only, only show, show only
things: everything, anything, something, thing, things, entity, entities
someone: anything, something, anyone, someone, anybody, somebody
somebody: anyone, someone, anybody, somebody
times: time, times, record, records, entry, entries, row, rows, occurrence, occurrences
often: common, commonly, frequent, frequently, often, popular, used, frequently used, commonly used
often: widely used, often used, times, number of times

fold count: number of, count of, total number of, total count of, numbers of, number of total
counted: count
fold amount: amount of
fold sum: total, sum, sum of, total of, combined, overall, total amount of, add up, sum up
fold sum: sum total of, total sum of, summed
fold mean: average, mean, avg, average of, mean of, average value of, average amount of
in_total: in total, in all, altogether, overall, combined, all together, total
in_total: between them, put together, added up, added together, all added up, taken together
top highest: top
top lowest: bottom
most highest: most, the most, most of the
most lowest: least, fewest, the least, the fewest
extreme highest: highest, greatest, maximum, max, maximal, largest, biggest, top, maximum of
extreme lowest: lowest, minimum, min, minimal, smallest, bottom, minimum of

test >: more than, greater than, higher than, larger than, bigger than, over, above, >, exceeding
test >: greater, exceeds, exceed, exceeded, in excess of, beyond
test <: less than, fewer than, lower than, smaller than, under, below, <
test >=: at least, no less than, no fewer than, not less than, > =, greater than or equal to
test >=: more than or equal to, equal to or greater than, a minimum of, ≥
test <=: at most, no more than, not more than, up to, < =, less than or equal to, a maximum of, ≤
test =: equal to, equals to, equals, equal, exactly, =, precisely, equaling
test !=: ! =, different from, other than, not equal to
time_test >: after, later than
time_test <: before, earlier than, prior to
time_test >=: since, on or after, in or after
time_test <=: until, on or before, in or before, no later than
more >: more, greater, higher, larger, bigger
more <: less, fewer, lower, smaller
than: than
same: same
as: as
among: of, among, amongst, out of
outside: outside, outside of
that_of: that of, those of
on_average: on average, in average
several: multiple, several
alone: only one, just one, only 1, just 1, only a single
so_often once: once, only once, just once
so_often: twice
or_more >=: or more, or greater, or higher, or above, and above, or over, and over, or later, and up
or_more >=: or after, or older, or larger, or longer, or bigger, and more
or_more <=: or less, or fewer, or lower, or below, and below, or under, and under, or earlier
or_more <=: or before, or younger, or smaller, or shorter
between: between
from: from
to: to, through
text starts_with: starts with, start with, starting with, started with, begins with, begin with
text starts_with: beginning with, prefix, prefixed with
text ends_with: ends with, end with, ending with, ended with, ending in, ends in, end in, suffix
text contains: contains, contain, containing, includes, include, including, like, substring
text contains: mentions, mention, mentioning
piece: word, letter, string, substring, text, character, phrase, term

depth direct: directly, direct, immediate, immediately, first level, first - level, top - level
depth direct: straight
depth deep: transitively, transitive, ultimately, ultimate, at any depth, at any level, recursively
depth deep: directly or transitively, directly or indirectly, direct or indirect, eventually
depth deep: direct and indirect, direct and transitive, direct or transitive, all the way down
depth deep: all the way up, directly and indirectly, directly or not, at all levels, to any depth
depth deep: including transitive dependencies, including indirect dependencies
depth deep: indirectly, either directly or indirectly, including the direct ones
depth indirect: indirectly
depth indirect: only indirectly, only transitively, indirectly only, indirect, only indirect
depth deep: including transitive ones, including indirect ones, including transitively
depth deep: including indirectly, including indirect, including transitive, even indirectly
depth deep: counting transitive ones, counting indirect ones, counting transitive dependencies
depth deep: transitive ones included, indirect ones included, anywhere, somewhere, at some level
depth deep: direct ones included, including direct ones, in any way, all the way
ending_up: end up, ends up, ended up, wind up, winds up
within: by crossing at most, with at most, through at most, within at most, within, in at most
within: in no more than, up to, at most, in up to
steps: levels deep, level deep, hops away, hop away, steps away, levels down, levels up
steps: hop, hops, step, steps, level, levels, link, links

change: goes down, go down, went down, is down, was down, fails, failed, fail, breaks, broke
change: changes, changed, change, is changed, is removed, was removed, were removed, is dropped
change: was dropped, is deleted, was deleted, is unavailable, has an outage, disappears, dies
change: has a vulnerability, is vulnerable, is compromised, has a bug
change: gets compromised, gets removed, gets deleted, gets dropped, gets changed, broke down
change: is broken, goes out, is hacked, gets hacked, were down, were to fail, went away, is updated
change: is late, is delayed, is stale, is yanked, gets yanked, got yanked, got removed
change: got deleted, got compromised
change: goes away, is modified, goes offline, crashes, stops working, is renamed
changing: remove, removed, drop, dropped, delete, deleted, change, changed, modify, modified, rename
changing: upgrade, update, uninstall, take down, turn off, shut down, lose, lost, break, edit, alter
changing: removing, dropping, deleting, changing, a change to, changes to, a change in, an outage of
changing: a vulnerability in, a bug in, a failure of, a failure in, losing, uninstalling
changing: modifying, renaming, upgrading, updating, editing, taking down, shutting down
we: we, i, you, i ' m, i am, we ' re, we are
used: used, needed, required, referenced
installed: installed, included, present, needed, required, here, pulled in, used
""")

# Words that add nothing, and may stand between any two parts of a question.
_HERE: Final = "in this, in the, in our, in my, from the, from this, of this, on the".split(", ")
_DATA: Final = """data, database, dataset, data set, table, file, record, records, list, sbom, bom,
    manifest, catalog, catalogue, spreadsheet, sheet, system, project, graph, dag, inventory"""
IDLE: Final = [
    *table("""
idle: can i, can we, can one
idle: there, also, ever, exist, exists, listed, recorded, on file, on record, itself, themselves
idle: do we have, we have, do we use, are we using, are we shipping, do we ship, we use, we ship
idle: are we on, are we running, do i have, i have, that we have, respectively, corresponding
idle: value, values, with us, are there, is there, were there, in total, at least once
idle: in record, yet, record, records, assigned to them, assigned to it, to it, did he have
idle: did she have, did they have, he had, she had, they had, is what, was what, are what, in it
idle: of money, so far, associated, related, respective
idle: in use, in the build, in this build, in our build
idle: still, actually, please, under the hood, as a flat list, as a list, in the chain, list them
idle: in them, at all, ?, ., :, (, ), ;, #, among those
""")["idle"],
    *[f"{here} {data.strip()}" for here in _HERE for data in _DATA.split(",")],
]

# After a noun these add nothing either, as the facts are the asker's own.
IDLE_AFTER_A_NOUN: Final = table("""
idle: do we carry, do we sell, do we offer, we sell, we carry, do we have left, are we dealing with
idle: do we cover, do we serve, does the project have, does this project have
idle: did we get, did we take, did we receive, have we had, have we got, have we received
""")["idle"]

NUMBER_WORDS: Final = {
    word: number
    for number, word in enumerate(
        """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
        fifteen sixteen seventeen eighteen nineteen twenty""".split()
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "hundred": 100, "single": 1}
ORDINAL_WORDS: Final = {
    word: number
    for number, word in enumerate(
        "first second third fourth fifth sixth seventh eighth ninth tenth".split(), 1
    )
}
SCALES: Final = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}

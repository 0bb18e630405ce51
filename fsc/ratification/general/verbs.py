"""Verbs that name no relation, and other ways to say the relations that many sources share."""

from typing import Final

from . import table

# They say only that two things are connected, so any single shortest join will do.
LINKING: Final = """belong associate relate correspond link locate base situate define attach
    assign appear occur happen exist sit stand fall lie come contain include involve feature list
    record describe classify categorize connect find keep store place hold affiliate
    originate""".split()
# They say a little more, so they never stand for a relation that is itself named by a verb.
BROAD: Final = """use get receive take make give offer provide carry cover participate go do show
    put represent apply serve handle possess own enter choose obtain achieve attain
    generate operate process""".split()
EVENTS: Final = """found establish open build produce release publish create issue form launch
    start play write air place make""".split()
CUMULATIVE: Final = ("spend",)  # "spent more than 45" is said of a sum
LINKING_PHRASES: Final = table("""
linking: part of, a part of, take place, took place, takes place, in charge of, make up, makes up
linking: available in, available on, available at, available from, taken out, took out
linking: bring in, brings in, brought in, come in, comes in, came in, turn up, turns up, show up
linking: shows up, got, accounts for, account for
""")["linking"]
# Said of a thing and of nothing else, they say only that it exists: "the bookings made".
EXISTING: Final = """make offer publish hold create give provide place produce release write
    register cover represent track""".split()
PERSONAL: Final = "spend pay buy purchase order earn start join work live".split()  # "who" does
BUYING: Final = "buy purchase order place pay spend".split()  # "who" is a customer
TRADING: Final = "buy purchase order sell rent borrow".split()  # "what" is a thing for sale
PHRASAL: Final = {
    "come": ("out", "release"),
    "set": ("up", "found"),
}  # and the verb that each means
PASSING: Final = "pass flow run go".split()  # "through" any join
STAYING: Final = "live reside stay study work teach sit meet".split()  # in any kind of place

# A verb may stand for a join that passes a kind or a column with one of these words.
TYPICAL_OF: Final = table("""
place: order
buy purchase order: order, invoice, purchase, sale, transaction, receipt, booking
sell: sale, order, invoice, product, store, shop, stock, price
spend pay charge: payment, invoice, amount, total, price, cost, salary, spent, hour, charge, fee
bill issue: invoice, bill, billing, card, policy
cost: price, cost, fee, amount, charge
start join: hire, signup
land: schema, database
earn: salary, earning, income, wage, pay, revenue, hourly
weigh: weight
last run take: duration, length, millisecond, second, minute, runtime, week, hour, time
speak: language
know: skill, language
end finish: end, destination
begin: start, origin
work handle: ticket, task, assignee
raise log: ticket, issue, complaint, incident, request, invoice
make: origin, salary, wage
spend pay charge: fare
rate: certificate
arrive land: destination, dest, to, end
depart leave: origin, source, from, start
sail: ferry, port, crossing, sailing
manage: coach
ride cycle: trip, ride, rider
run: os, version
play: genre, position, pos, player, team, game, match, sport, instrument, role, venue, score
play: opponent, club
release publish record: album, song, track, single, book, paper, publication, publisher, volume
write author: author, writer, book, paper, song, composer, review, article, document
sing perform: song, singer, artist, performance, track, concert
act star: actor, cast, movie, film, musical
produce manufacture build design create: manufacturer, maker, producer, product, wine, architect
produce manufacture build design create: schema, database, builder, designer, creator, factory
produce manufacture build design create: winery, built, studio, company, brand, film, movie
live reside stay: population, pop, inhabitant, resident
cross traverse pass flow run go: river, route, road, crossing, traverse, through, stop
cross traverse pass flow run: pass, waterway, stream
live reside stay: address, city, country, state, residence, hometown, town, stay, dorm, apartment
work employ hire: employee, staff, employment, job, department, company, project, employer
teach: teacher, instructor, professor, course, class, classroom, faculty, section
study enroll register attend major: student, course, enrollment, registration, class, school, major
study enroll register attend major: college, university
attend visit: attendance, visit, visitor, event, crowd, attendee
graduate: college, school, university, degree
win: winner, award, champion, match, prize, medal, win
lead head manage run: manager, head, leader, director, management, chair
found establish open start: founder, founded, opening, established, open, start
bear born: birth
die kill: death, dead, killed
fly depart leave arrive land travel: flight, airport, aircraft, pilot, departure, arrival, origin
borrow lend: loan, rental, checkout
drive: driver, car, bus, vehicle
ship deliver: shipment, delivery, shipping
supply: supplier, vendor
rate review score: rating, review, star, score, point, goal
book reserve rent: booking, reservation, rental
treat prescribe: patient, treatment, prescription, medication, physician
file submit lodge: complaint, claim, submission, report
form launch: founded, launch
host: host, event, party, city, venue
join: member, membership
support help: support, representative
command steer: captain, commander
post: post, tweet, message, comment
invest: investor, investment
vote elect: vote, election
compete race: competition, race, tournament, match
broadcast air: broadcast, channel, program, air, airdate
headquarter: headquarter
need require: required, needed
allow permit: allowed, permitted
see: visit, appointment
""")

# Of several links from a row to one kind, those that name who does a verb. `maker` stands for a
# link that is named for the row itself, as the `reviewer` of a review is.
DOERS: Final = table("""
buy purchase order place spend pay: buyer, purchaser, payer
sell earn: seller, vendor
write give make do create submit post leave: maker, author, writer, creator
send give: sender
receive get: recipient, receiver
""")
# How a verb brings in the other party: "sold to Ann". Any other takes it as its object.
OTHER_PARTY: Final = {"sell": "to", "send": "to", "buy": "from", "purchase": "from"}

# A relation's name, and other ways to say it: phrases, as a pack writes them. `^` turns one round,
# `+` has it follow to the end, and `=` for one hop.
REWORDINGS: Final = table("""
depends on: relies on, requires, needs, uses, pulls in, brings in, imports, references, refs
depends on: reads from, selects from, is built on, is built from, builds on, is dependent on
depends on: drags in, is built on top of, sits on top of, gets data from, gets its data from
depends on: pulls from, pulls data from, draws from, draws on, ^has to finish before, ^powers
depends on: is derived from, +is downstream of, +is downstream from, ^+is upstream of, ^feeds
depends on: ^feeds into, ^flows into, ^+is upstream from, ^+needs to run before, ^+must run before
depends on: ^+has to run before, ^+runs before, +runs after, has dependency, has requirement
depends on: ^has dependent, ^has dependant, ^has reverse dependency, =has parent, ^=has child
depends on: +has upstream, ^+has downstream, +has ancestor, ^+has descendant
depends on: ^+gets into, ^+ends up in
depends on: has dep, +has dependency tree, +has dependency closure
depends on: +has upstream dependency, ^+has downstream dependency, ^+has blast radius
owned by: ^is responsible for, ^is in charge of, belongs to, ^maintains
provides api: ^has provider, provides, exposes, offers, serves, implements, publishes
consumes api: ^has consumer, consumes, calls, uses
member of: belongs to, is on, is in, works in, works on
parent: is under, sits under, is below, ^has child, ^has subgroup, +has ancestor, ^+has descendant
parent: ^is above, rolls up to, falls under, belongs to, is in, is part of
reports to: answers to, ^+is above
reports to: has manager, has boss, has supervisor, works for, works under, ^manages, ^supervises
reports to: ^has report, ^has subordinate, is under, comes under, +reports up to
reports to: +has management chain, +has reporting line
manager: answers to, ^+is above
manager: reports to, works for, works under, ^has report, ^has subordinate, is under, comes under
manager: +reports up to, +has management chain, +has reporting line
borders: neighbors, has neighbor, shares a border with, shares borders with, is next to
borders: is adjacent to, has neighboring, has bordering, +is reachable from, is reached from
borders: touches, adjoins, surrounds, is beside, has adjacent, has surrounding
borders: borders, is around
located in: is in
license: is under, is licensed under, is released under
materialized as: has materialization, is built as
column: has documented column, has field
affects: ^is vulnerable to, ^is exposed to, impacts, hits
subcomponent of: is part of
has test: is tested by, ^runs on, ^runs against
author: is written by
referrer: ^has referral
referred by: ^has referral
""")
REWORDINGS.update(dict.fromkeys(["neighbors", "adjoins", "touches"], REWORDINGS["borders"]))
# The same, for the direct relation that a table of edges gives.
EDGE_REWORDINGS: Final = [
    "reaches",
    "connects to",
    "leads to",
    "^is reachable from",
    "gets to",
    "^reaches from",
    "^is reached from",
    "links to",
]

# One may go along any table of edges, but "fly" only where its names speak of flights.
GOING: Final = ("go", "get", "travel")
GOING_BY: Final = ("fly", "sail", "ride", "drive")

PEER_VERBS: Final = (
    "border",
    "neighbor",
    "adjoin",
    "follow",
    "like",
    "know",
    "trust",
    "cite",
    "call",
)

# "What breaks if X goes down?" follows a dependency backward, to the end.
IMPACT: Final = "break fail affect impact hit".split()
_REDONE: Final = {"rebuild": "rebuilt", "rerun": "rerun", "redeploy": "redeployed"}
IMPACT_PHRASES: Final = ["go stale", "become stale"] + [
    phrase
    for verb, done in _REDONE.items()
    for must in ("need to", "have to", "has to")
    for phrase in (f"do i {must} {verb}", f"do we {must} {verb}", f"{must} be {done}")
]
DEPENDENCIES: Final = ("depends on", "requires", "relies on", "uses")

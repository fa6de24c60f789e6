"""Writes the club a few hundred sessions at a time, one record to a line."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from typing import IO, Any

from django.db.models import QuerySet

from scorekeeper.exchange.club.layout import AT_A_MEETUP, FORMAT, KEYS, VERSION
from scorekeeper.exchange.writers.snapshots import consistent_reads, in_order_of_play
from scorekeeper.models import (
    Adjustment,
    Alias,
    Championship,
    Club,
    ClubFormat,
    ClubGame,
    Deal,
    Entrant,
    Event,
    EventTable,
    Fine,
    ForeignId,
    GameSession,
    Handover,
    HouseRules,
    ImportedSession,
    Meetup,
    Payment,
    Player,
    Result,
    Round,
    Season,
    Seat,
    Tariff,
)
from scorekeeper.scoring.points import to_json

JsonDict = dict[str, Any]
Uuids = Mapping[int | None, str]
EVENTS_AT_A_TIME = 50

_encode = json.JSONEncoder(
    ensure_ascii=False,
    separators=(",", ":"),
    default=lambda value: value.isoformat() if isinstance(value, date) else str(value),
).encode


def write_club(file: IO[bytes]) -> None:
    with consistent_reads():
        players, meetups = _uuids(Player.objects.all()), _uuids(Meetup.with_deleted.all())
        club = Club.get()
        settings = {key: getattr(club, name) for key, name in KEYS[Club].items()}
        file.write(f'{{"format":"{FORMAT}","version":{VERSION},\n"club":{_encode(settings)}'.encode())
        lists = {
            "players": _players(),
            "games": _records(ClubGame.objects.order_by("pk")),
            "house_rules": _records(HouseRules.objects.order_by("pk")),
            "seasons": _seasons(),
            "meetups": _meetups(players),
            "foreign_ids": _foreign_ids(players),
            "formats": _records(ClubFormat.objects.order_by("pk")),
            "events": _events(players, meetups),
            "sessions": _sessions(players, meetups),
        }
        for name, records in lists.items():
            file.write(f',\n"{name}":['.encode())
            for number, record in enumerate(records):
                file.write(f"{',' if number else ''}\n{_encode(record)}".encode())
            file.write(b"\n]")
        file.write(b"}\n")


def stored_events() -> Iterator[JsonDict]:
    """The club's events as an export would read back, but without their players and meetups."""
    return (json.loads(_encode(event)) for event in _events({}, {}))


def _rows(found: QuerySet[Any], *others: str) -> Iterator[tuple[Any, ...]]:
    """Each row's record, followed by its `others`."""
    keys = KEYS.get(found.model, {})
    for row in found.values_list(*keys.values(), *others):
        yield dict(zip(keys, row, strict=False)), *row[len(keys) :]


def _records(found: QuerySet[Any]) -> Iterator[JsonDict]:
    return (record for (record,) in _rows(found))


def _uuids(found: QuerySet[Any]) -> Uuids:
    return {pk: str(uuid) for pk, uuid in found.values_list("pk", "uuid")}


def _grouped(pairs: Iterable[tuple[Any, ...]]) -> Mapping[int, list[Any]]:
    groups = defaultdict(list)
    for value, owner in pairs:
        groups[owner].append(value)
    return groups


def _players() -> Iterator[JsonDict]:
    aliases = _grouped(Alias.objects.order_by("pk").values_list("name", "player"))
    for player, pk in _rows(Player.objects.order_by("pk"), "pk"):
        yield player | {"aliases": aliases[pk]}


def _seasons() -> Iterator[JsonDict]:
    championships = {season: record for record, season in _rows(Championship.objects.all(), "season")}
    for season, pk in _rows(Season.objects.order_by("pk"), "pk"):
        yield season | {"championship": championships.get(pk)}


def _meetups(players: Uuids) -> Iterator[JsonDict]:
    lists = {
        name: _grouped(model._base_manager.order_by("pk").values_list("player", "meetup"))
        for name, model in AT_A_MEETUP.items()
    }
    for meetup, pk in _rows(Meetup.objects.order_by("date", "pk"), "pk"):
        yield meetup | {name: [players[each] for each in found[pk]] for name, found in lists.items()}


def _foreign_ids(players: Uuids) -> Iterator[JsonDict]:
    for foreign_id, player in _rows(ForeignId.objects.order_by("pk"), "player"):
        yield foreign_id | {"player": players.get(player)}


def _events(players: Uuids, meetups: Uuids) -> Iterator[JsonDict]:
    events = list(_rows(Event.objects.all(), "pk", "meetup", "seed"))
    for start in range(0, len(events), EVENTS_AT_A_TIME):
        some = events[start : start + EVENTS_AT_A_TIME]
        ids = [pk for _event, pk, _meetup, _seed in some]
        fees = dict(Tariff.objects.filter(event__in=ids).values_list("event", "terms"))
        lists = {
            "entrants": _grouped(_entrants(ids, players)),
            "rounds": _grouped(_rounds(ids)),
            "adjustments": _grouped(_for_entrants(Adjustment.objects.filter(event__in=ids), "points")),
            "fines": _grouped(_for_entrants(Fine.objects.filter(event__in=ids), "amount")),
            "payments": _grouped(_for_entrants(Payment.objects.filter(event__in=ids), "amount")),
        }
        for event, pk, meetup, seed in some:
            event |= {"meetup": meetups.get(meetup), "seed": seed, "fees": fees.get(pk)}
            yield event | {name: found[pk] for name, found in lists.items()}


def _entrants(ids: list[int], players: Uuids) -> Iterator[tuple[JsonDict, int]]:
    found = _rows(Entrant.objects.filter(event__in=ids), "event", "player", "partner", "lot")
    for entrant, event, player, partner, lot in found:
        yield entrant | {"player": players.get(player), "partner": players.get(partner), "lot": lot}, event


def _rounds(ids: list[int]) -> Iterator[tuple[JsonDict, int]]:
    found = _rows(EventTable.objects.filter(event__in=ids), "round", "session__uuid", "session__deleted_at")
    tables = _grouped(
        (table | {"session": None if deleted_at else sheet}, played)
        for table, played, sheet, deleted_at in found
    )
    for played, event, pk in _rows(Round.objects.filter(event__in=ids), "event", "pk"):
        yield played | {"tables": tables[pk]}, event


def _for_entrants(found: QuerySet[Any], key: str) -> Iterator[tuple[JsonDict, int]]:
    """Adjustments, fines or payments. `key` names their number, which is stored scaled."""
    for record, event, entrant, scaled in _rows(found, "event", "entrant__number", f"scaled_{key}"):
        yield {"entrant": entrant, key: to_json(Result.unscale(scaled) or 0)} | record, event


def _sessions(players: Uuids, meetups: Uuids) -> Iterator[JsonDict]:
    for ids in in_order_of_play(GameSession.objects.all()):
        seats = _grouped(_seats(ids, players))
        deals = _grouped(_rows(Deal.objects.filter(session__in=ids), "session"))
        origins = _grouped(_rows(ImportedSession.objects.filter(session__in=ids), "session"))
        found = _rows(GameSession.objects.filter(pk__in=ids), "pk", "meetup", "played_on", "status")
        sessions = {row[1]: row for row in found}
        for session, pk, meetup, day, status in map(sessions.__getitem__, ids):
            # A key that is only the uuid again says nothing new, and would differ after a round trip.
            origin = next((each for each in origins[pk] if each["key"] != session["uuid"].hex), None)
            yield {
                **{"uuid": session["uuid"], "game": session["game"]},
                **{"date": day, "meetup": meetups.get(meetup), "status": status},
                **session,
                **{"imported_as": origin, "seats": seats[pk], "deals": deals[pk]},
            }


def _seats(ids: list[int], players: Uuids) -> Iterator[tuple[JsonDict, int]]:
    holders = _substitutes(ids, players)
    others = (
        "session",
        "number",
        "player",
        "side",
        "result__scaled_total",
        "result__place",
        "result__player",
    )
    for seat, session, number, player, side, scaled, place, credited in _rows(
        Seat.objects.filter(session__in=ids), *others
    ):
        total, by_deal = Result.unscale(scaled), holders.get((session, number), {})
        record = by_deal.pop(1, {"player": players.get(player)} | seat)
        record |= {"side": side, "total": total and to_json(total), "place": place}
        if by_deal:
            record["substitutes"] = [{"from_deal": deal} | holder for deal, holder in by_deal.items()]
            record["result_for"] = players.get(credited)
        yield record, session


def _substitutes(ids: list[int], players: Uuids) -> dict[tuple[int, int], dict[int, JsonDict]]:
    """The substitutes by session, seat and first deal, but for those who played only deleted deals."""
    found: dict[tuple[int, int], dict[int, JsonDict]] = defaultdict(dict)
    handovers = Handover.objects.filter(session__in=ids)
    for holder, session, seat, player, after in _rows(
        handovers, "session", "seat", "player", "after__position"
    ):
        before = Deal.objects.filter(session=session, position__lte=after).count()
        found[session, seat][before + 1] = {"player": players.get(player)} | holder
    return found

"""The operations on game sessions."""

import re
from datetime import date
from typing import Annotated, Any
from uuid import NAMESPACE_URL, uuid5

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from ninja import Body, Header, Path, Query, Router, Status
from pydantic import Field

from scorekeeper.api import schemas, sheets
from scorekeeper.api.access import READERS, WRITERS, WithToken
from scorekeeper.api.club import known_game
from scorekeeper.api.errors import Problem
from scorekeeper.api.schemas import Id, errors
from scorekeeper.forms.fields import DayPlayedField
from scorekeeper.queries.history import find_sessions
from scorekeeper.services import by_key
from scorekeeper.services.sessions import start_session

router = Router(tags=["Game sessions"])

Key = Annotated[str, Path(pattern="^[A-Za-z0-9-]{1,64}$", description="1 to 64 letters, digits and hyphens.")]
Facts = Annotated[
    schemas.Json,
    Body(
        description="The deal's facts, or its scores.",
        examples=[{"hearts": [4, 3, 5, 1], "queen": 1}, {"scores": [4, 16, 5, 1]}],
    ),
]
IfMatch = Annotated[
    str | None, Header(alias="If-Match", description="The version that this is meant for, bare or quoted.")
]
Once = Annotated[
    str | None,
    Header(alias="Idempotency-Key", description="A retry with the same key and body starts no second game."),
]
ETAG = {"headers": {"ETag": {"description": "The sheet's version.", "schema": {"type": "string"}}}}
CHANGE: dict[str, Any] = {"auth": WRITERS, "openapi_extra": {"responses": {200: ETAG}}}
SHEET = {200: schemas.Sheet} | errors(400, 401, 404, 412, 422, 503)


class Wanted(schemas.Paging):
    game: str = Field("", description="Only this game, by its slug.")
    player: Id | None = Field(None, description="Only those that this player sat in, by id.")
    meetup: Id | None = Field(None, description="Only those of this meetup, by id.")
    status: schemas.Status | None = None


@router.get("/sessions", auth=READERS, response={200: schemas.Sessions} | errors(400, 401, 422, 503))
def list_sessions(request: HttpRequest, wanted: Query[Wanted]) -> schemas.Sessions:
    """Newest first, and those of unknown date last."""
    found = find_sessions(game=wanted.game and known_game(wanted.game).slug, player=wanted.player)
    found = found.filter(**wanted.model_dump(include={"meetup", "status"}, exclude_none=True))
    return schemas.Sessions(items=sheets.summaries(found[wanted.window]), count=found.count())


@router.post(
    "/sessions",
    auth=WRITERS,
    response={201: schemas.Sheet} | errors(400, 401, 409, 413, 422, 503),
    openapi_extra={"responses": {201: ETAG}},
)
def start_a_game(
    request: WithToken,
    response: HttpResponse,
    new: Body[schemas.NewSession],
    once: Once = None,
) -> Status[schemas.Sheet]:
    """It joins the meetup of its day, or opens one."""
    session = start_session(
        known_game(new.game),
        new.players,
        rules=new.rules,
        day=None if new.date is None else _day(new.date),
        uuid=uuid5(NAMESPACE_URL, repr((request.auth.digest, once, new))) if once else None,
        started_by=_sender(request).name,
    )
    if session.deleted_at:
        raise Problem(409, "The game that was started with this Idempotency-Key has been deleted.")
    response["Location"] = f"{request.path}/{session.pk}"
    return Status(201, _sheet(session.pk, response))


@router.get(
    "/sessions/{int:id}",
    auth=READERS,
    response={200: schemas.Sheet} | errors(400, 401, 404, 503),
    openapi_extra={"responses": {200: ETAG}},
)
def read_a_sheet(request: HttpRequest, response: HttpResponse, id: int) -> schemas.Sheet:
    return _sheet(id, response)


@router.put("/sessions/{int:id}/deals/{key}", response=SHEET | errors(409, 413), **CHANGE)
def put_a_deal(
    request: WithToken,
    response: HttpResponse,
    id: int,
    key: Key,
    facts: Facts,
    versions: IfMatch = None,
) -> schemas.Sheet:
    """A new key appends a deal, the same key corrects it, and the same facts again change nothing.

    In a game with open bids, the bids can be sent first and the whole deal later under the same key.
    """
    by_key.put_deal(id, _sender(request, versions), key=key, facts=facts)
    return _sheet(id, response)


@router.delete("/sessions/{int:id}/deals/{key}", response=SHEET, **CHANGE)
def delete_a_deal(
    request: WithToken, response: HttpResponse, id: int, key: Key, versions: IfMatch = None
) -> schemas.Sheet:
    """Or the bids that wait under this key. A deleted deal's key stays used."""
    by_key.remove_deal(id, _sender(request, versions), key=key)
    return _sheet(id, response)


@router.post("/sessions/{int:id}/finish", response=SHEET, **CHANGE)
def finish_a_game(
    request: WithToken, response: HttpResponse, id: int, versions: IfMatch = None
) -> schemas.Sheet:
    """Ends it as it stands, so that it counts. A game that the rules have ended needs no finishing."""
    by_key.finish_game(id, _sender(request, versions))
    return _sheet(id, response)


def _sheet(session_id: int, response: HttpResponse) -> schemas.Sheet:
    sheet = sheets.sheet(session_id)
    response["ETag"] = f'"{sheet.version}"'
    return sheet


def _sender(request: WithToken, if_match: str | None = None) -> by_key.Sender:
    name = f"{request.auth.name} (API)"
    if if_match is None or if_match.strip() == "*":
        return by_key.Sender(name)
    # Compression turns the ETag into a weak one, which a client then sends back.
    tags = (re.fullmatch(r'(?:W/)?("?)([0-9]{1,18})\1', tag.strip()) for tag in if_match.split(","))
    return by_key.Sender(name, {int(tag[2]) for tag in tags if tag})


def _day(written: str) -> date | None:
    field = DayPlayedField(error_messages=dict.fromkeys(("invalid", "required"), "Write it as 2026-04-05."))
    # Django would also take the formats of the reader's language, where 04/05 can be either month.
    field.input_formats = ["%Y-%m-%d"]
    try:
        return field.clean(written)
    except ValidationError as error:
        raise Problem(422, f"date: {error.messages[0]}") from None

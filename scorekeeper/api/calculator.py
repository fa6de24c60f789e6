"""The `score` command over HTTP. It touches no database, and is open to all."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from ninja import Router

from scorekeeper.api import schemas
from scorekeeper.api.bodies import decoded
from scorekeeper.api.errors import Problem
from scorekeeper.scoring.protocol import answer

router = Router(tags=["Calculator"])

# The calculator reads the body itself, so that its refusals are the command's own.
BODY = {"required": True, "content": {"application/json": {"schema": schemas.Question.model_json_schema()}}}


@router.post(
    "/score",
    response={200: schemas.Answer, 400: schemas.ScoreError, 413: schemas.Error, 422: schemas.ScoreError},
    openapi_extra={"requestBody": BODY},
)
def score_a_game(request: HttpRequest) -> HttpResponse:
    """Answers as the score command does, and stores nothing."""
    try:
        scored = answer(decoded(request.body))
    except Problem as problem:
        return JsonResponse({"error": str(problem), "deal": None}, status=problem.status)
    return JsonResponse(scored, status=422 if "error" in scored else 200)

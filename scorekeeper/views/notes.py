from collections.abc import Callable
from functools import partial

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from scorekeeper.forms.notes import NotesForm
from scorekeeper.models import GameSession, Meetup
from scorekeeper.scoring.errors import Refusal
from scorekeeper.services.notes import note_game, note_meetup
from scorekeeper.speech import say
from scorekeeper.views.access import Request, organisers_only, writers_only
from scorekeeper.views.submissions import go_to, submission_of


@writers_only
@require_http_methods(["GET", "POST"])
def game_notes(request: Request, session_id: int) -> HttpResponse:
    session = get_object_or_404(GameSession, pk=session_id)
    return _page(
        request, session, say(session.game.name), partial(note_game, session_id, submission_of(request))
    )


@organisers_only
@require_http_methods(["GET", "POST"])
def meetup_notes(request: Request, meetup_id: int) -> HttpResponse:
    meetup = get_object_or_404(Meetup, pk=meetup_id)
    return _page(request, meetup, str(meetup), partial(note_meetup, meetup_id))


def _page(
    request: Request, subject: GameSession | Meetup, title: str, save: Callable[..., None]
) -> HttpResponse:
    form = NotesForm(request.POST or None, initial={"notes": subject.notes})
    seen, problem = request.POST.get("seen", "") if form.is_bound else subject.notes, ""
    if form.is_valid():
        try:
            save(notes=form.cleaned_data["notes"], seen=seen)
            return go_to(request, subject.get_absolute_url())
        except Refusal as refusal:
            subject.refresh_from_db(fields=["notes"])
            seen, problem = subject.notes, say(refusal.text)
    context = {"subject": subject, "title": title, "form": form, "seen": seen, "problem": problem}
    return render(request, "mistakes/notes.html", context)

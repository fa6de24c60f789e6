"""Restoring a backup: pick one, see what it holds and who could sign in, then confirm."""

from pathlib import Path

from django.contrib import messages
from django.contrib.auth import logout
from django.db import connection
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods

from scorekeeper.exchange.limits import MEGABYTE, UNPACKED_BYTES
from scorekeeper.forms.restoring import AccountsForm, BackupForm
from scorekeeper.models import Club, Organiser
from scorekeeper.services import organisers
from scorekeeper.services.backups import copies, errors, restoring, uploads
from scorekeeper.views.access import Request
from scorekeeper.views.accounts import account_holders_only, sign_in_as
from scorekeeper.views.visitors import Visitor


@account_holders_only
@require_http_methods(["GET", "POST"])
def choose_backup(request: Request) -> HttpResponse:
    form = BackupForm(request.POST, request.FILES) if request.method == "POST" else BackupForm()
    if _is_possible() and form.is_valid():
        return redirect("restore-backup", uploads.keep_upload(form.cleaned_data["file"]).name)
    club = Club.get()
    kept = [(club.wall_clock(each.at), each) for each in copies.kept_backups()]
    context = {"form": form, "kept": kept, "is_possible": _is_possible()}
    return render(request, "restoring/choose.html", context)


@account_holders_only
@require_http_methods(["GET", "POST"])
def restore_backup(request: Request, name: str) -> HttpResponse:
    if not (_is_possible() and (backup := uploads.backup_named(name))):
        messages.error(request, gettext("That backup is no longer here. Choose it again."))
        return redirect("choose-backup")
    form, most = AccountsForm(request.POST), UNPACKED_BYTES if uploads.is_upload(backup) else None
    try:
        theirs = restoring.contents_of(backup, most_bytes=most)
        if form.is_valid():
            return _restore(request, backup, keeps_access=form.cleaned_data["accounts"] == "present")
    except errors.InUse as error:
        messages.error(request, _cause(error))
        return redirect(request.path)
    except errors.Unusable as error:
        uploads.discard_uploads()
        messages.error(request, _cause(error))
        return redirect("choose-backup")
    ours = restoring.present_contents()
    is_new_club = bool(ours and not ours.games and organisers.awaits_password())
    context = {
        "theirs": theirs,
        "ours": ours,
        "organisers": Organiser.objects.order_by("username").values_list("username", flat=True),
        "takes_accounts": is_new_club and theirs.organisers,
    }
    return render(request, "restoring/confirm.html", context)


def _is_possible() -> bool:
    """Whether a page may restore. Not on PostgreSQL, whose dump is a script that the server would run."""
    return connection.vendor == "sqlite"


def _restore(request: Request, backup: Path, *, keeps_access: bool) -> HttpResponse:
    joined = get_object_or_404(Organiser, pk=request.user.pk).date_joined
    is_at_the_computer = Visitor.of(request).started_the_app
    replaced = restoring.restore_while_serving(backup, keeps_access=keeps_access)
    uploads.discard_uploads()
    logout(request)
    if keeps_access:
        sign_in_as(request, Organiser.objects.get(date_joined=joined), started_the_app=is_at_the_computer)
    elif is_at_the_computer or organisers.awaits_password():
        sign_in_as(request, organisers.first_organiser(), started_the_app=is_at_the_computer)
    messages.success(request, gettext("The backup is restored. Phones must scan the code again."))
    if replaced.was_published:
        advice = gettext(
            "Strangers on the internet cannot read the club until you allow that under Settings."
        )
        messages.info(request, advice)
    return redirect("home" if request.user.is_authenticated else "sign-in")


def _cause(error: errors.Unusable) -> str:
    match error:
        case errors.NotABackup():
            cause = gettext("That is not a Scorekeeper backup. For spreadsheets and exports, choose Import.")
        case errors.FromANewerVersion():
            cause = gettext("That backup is from a newer version of Scorekeeper. Get the new version first.")
        case errors.FromAnotherDatabase():
            cause = gettext("That backup is from another kind of database. Import a JSON export instead.")
        case errors.TooLarge():
            cause = gettext("That backup unpacks to more than %(most)s MB. Import a JSON export instead.")
            cause %= {"most": UNPACKED_BYTES // MEGABYTE}
        case errors.InUse():
            cause = gettext("The club is busy with a long job, or open in another program. Try again later.")
        case _:
            cause = gettext("That backup is damaged or cut short. Try another.")
    return f"{cause} {gettext('Nothing has changed.')}"

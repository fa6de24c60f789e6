from collections.abc import Container

from django.http import QueryDict

from scorekeeper.forms.accounts import ClubForm
from scorekeeper.forms.editing import EditForm
from scorekeeper.models import Club


class NewClubForm(EditForm):
    """A club's name and games. The page lays out the games itself, under their headings."""

    name = ClubForm.base_fields["name"]

    def __init__(self, club: Club, slugs: Container[str], data: QueryDict | None) -> None:
        super().__init__(data, also=club.games, initial={"name": club.name})
        ticked = data.getlist("games") if data else club.games
        self.games = [slug for slug in dict.fromkeys(ticked) if slug in slugs]

from scorekeeper.models import Club


def set_up_club(*, name: str, time_zone: str) -> None:
    Club.objects.update_or_create(pk=1, defaults={"name": name, "time_zone": time_zone})

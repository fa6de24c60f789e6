from scorekeeper.models import Club


def set_up_club(*, name: str, time_zone: str, is_private: bool = False) -> None:
    chosen = {"name": name, "time_zone": time_zone, "is_private": is_private}
    Club.objects.update_or_create(pk=1, defaults=chosen)

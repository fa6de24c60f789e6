from typing import Any

from django.contrib.auth.management.commands import changepassword

from scorekeeper.management import base


class Command(base.Command, changepassword.Command):
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> str | None:
        base.open_club()
        return changepassword.Command.handle(self, *args, **options)

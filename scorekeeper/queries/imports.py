from django.db.models import QuerySet

from scorekeeper.models import Change, Import


def past_imports() -> QuerySet[Import]:
    """With the uploads that still wait for their preview to be accepted."""
    return Import.objects.defer("content", "created").select_related("by")


def corrected_since(record: Import) -> int:
    return Change.objects.filter(session__origin__source=record).values("session").distinct().count()

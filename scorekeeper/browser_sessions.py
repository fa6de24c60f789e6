"""Django's sessions in the database, with the query that nearly every request makes prepared."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from scorekeeper.models.prepared import prepared

_with_key = prepared(lambda key: Session.objects.filter(session_key=key))


class SessionStore(db.SessionStore):
    def _get_session_from_db(self) -> Session | None:
        for session in _with_key(self.session_key or ""):
            if session.expire_date > timezone.now():
                return session
        self._session_key = None
        return None

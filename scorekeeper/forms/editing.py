"""The base of forms that edit a stored thing, which notices if someone else has changed it meanwhile."""

import hashlib
import json
from collections.abc import Iterator
from typing import Any

from django import forms
from django.utils.translation import gettext


class EditForm(forms.Form):
    """A form that edits stored values. It sends their digest, to notice if they have changed since.

    `initial` is what is stored, and `also` is any stored value that another form of the page edits.
    Wrap the view in `post_in_transaction`, so that nothing can change between the check and the write.
    """

    def __init__(self, data: Any = None, *, also: object = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.also = also
        stored = json.dumps([[field.initial for field in self], also], default=str, sort_keys=True)
        self.stored_basis = hashlib.sha256(stored.encode()).hexdigest()[:16]
        self.basis = self.data.get("basis", self.stored_basis)

    def is_current(self, *, also: object = None) -> bool:
        """Whether saving overwrites nobody. If it would, the form says so, and can be sent again.

        Call it after `is_valid`, with the new value of `also`.
        """
        is_retry = not self.has_changed() and also == self.also
        if self.basis == self.stored_basis or is_retry:
            return True
        self.basis = self.stored_basis
        cause = gettext("Not saved yet: someone else has changed this. Saving again replaces their version.")
        self.add_error(None, " ".join([cause, *self._stored_values()]))
        return False

    def _stored_values(self) -> Iterator[str]:
        for field in (self[name] for name in self.changed_data):
            labels = dict(getattr(field.field, "choices", ()))
            values = {"field": field.label, "value": labels.get(field.initial, field.initial)}
            if values["value"]:
                yield gettext("%(field)s: theirs is “%(value)s”.") % values
            else:
                yield gettext("%(field)s: theirs is empty.") % values

"""A program that uses the API."""

import json

from django.test import Client

from scorekeeper.services.tokens import issue_token
from tests.club import FOUR


class Bot:
    def __init__(self, token=None, client=None):
        self.token, self.client = token, client or Client(enforce_csrf_checks=True)

    @classmethod
    def with_token(cls):
        return cls(issue_token("Table bot"))

    def send(self, method, address, body=b"", headers=None):
        return self.client.generic(
            method,
            f"/api/v1/{address}",
            body if isinstance(body, bytes) else json.dumps(body),
            content_type="application/json",
            headers=({"Authorization": f"Bearer {self.token}"} if self.token else {}) | (headers or {}),
        )

    def get(self, address):
        return answer(self.send("GET", address))

    def start(self, game="hearts", players=FOUR, **more):
        """Gives the sheet's address."""
        sheet = answer(self.send("POST", "sessions", {"game": game, "players": players, **more}), 201)
        return f"sessions/{sheet['id']}"

    def put(self, sheet, key, facts):
        return answer(self.send("PUT", f"{sheet}/deals/{key}", facts))


def answer(response, status=200):
    assert response.status_code == status, response.content
    assert response["Content-Type"].startswith("application/json")
    return response.json()


def refusal(response, status):
    return answer(response, status)["error"]

"""Phones that join a meetup by its link."""

from django.test import Client
from django.urls import reverse

from scorekeeper.models import Meetup
from scorekeeper.services.joining import join_token


def link_to(meetup):
    return reverse("join", args=[meetup.pk, join_token(Meetup.objects.get(pk=meetup.pk))])


def joined(meetup):
    phone = Client()
    assert phone.get(link_to(meetup)).status_code == 302
    return phone

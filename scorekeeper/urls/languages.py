from django.urls import path
from django.views.i18n import set_language

from scorekeeper.views.access import open_to_all

urlpatterns = [path("language/", open_to_all(set_language), name="set-language")]

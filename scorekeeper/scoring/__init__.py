"""The rules of the games. Pure Python: no Django, and nothing from the rest of the app."""

"""The two databases that a club can live in. `base` is Django's name for the PostgreSQL backend."""

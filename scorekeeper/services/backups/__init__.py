"""Whole copies of the club's database. Only `sqlite` and `postgresql` know how each kind is copied."""

"""Whole copies of the club's database. Only `sqlite` knows which kind of database that is."""

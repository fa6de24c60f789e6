"""Seating, draws, standings, fees, championships and ratings, as pure functions. No Django."""

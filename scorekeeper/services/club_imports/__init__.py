"""Importing our own JSON export: `planning` checks and scores it with no lock held, `writing` adds it."""

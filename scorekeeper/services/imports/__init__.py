"""Importing: `planning` works out what a file would add, `writing` adds it, `undoing` takes it back."""

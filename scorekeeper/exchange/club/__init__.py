"""Our own JSON: the whole club but its secrets. docs/exporting.md describes it."""

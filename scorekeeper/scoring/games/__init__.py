"""One module per game or family of games."""

"""A club's own games: a definition in plain JSON, and the game that the shared shapes make of it."""

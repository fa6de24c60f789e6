"""Forms. Those for deals and house rules are built from a game's declaration, by `declared` and `adapter`."""

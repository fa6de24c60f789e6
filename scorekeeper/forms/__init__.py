"""The adapter from a game's declaration to a form, and the few other forms."""

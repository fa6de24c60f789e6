"""A card club's scorekeeper."""

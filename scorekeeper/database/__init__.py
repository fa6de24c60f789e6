"""The two databases that a club can live in. Django looks for a backend in a module called `base`."""

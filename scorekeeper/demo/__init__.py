"""An invented club to try things on."""

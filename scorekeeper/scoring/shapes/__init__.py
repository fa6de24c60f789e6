"""Ways of scoring that many games share, each written once."""

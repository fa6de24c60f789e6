"""Files in and out. A reader turns one format into `records.Play`s and touches no table."""

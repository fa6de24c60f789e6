"""The JSON API. Only `gate` and `errors` load with the app; the rest waits for the first request."""

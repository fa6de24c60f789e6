// Deals that the server has not acknowledged yet.

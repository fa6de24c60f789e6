"""Every write, one transaction each. Services never see a request."""

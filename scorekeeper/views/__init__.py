"""One module per family of pages. A view authorises, validates, calls a service and renders."""

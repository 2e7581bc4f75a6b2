"""The operations that the page calls, from its worker."""

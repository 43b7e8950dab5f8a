"""Talking to the provider, and the form that names it."""

"""Dates, years and periods."""

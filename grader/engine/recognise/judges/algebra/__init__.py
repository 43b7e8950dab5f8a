"""Expressions, equations and inequalities. What a student types is parsed, never run as code."""

"""Answers that are not in English: those graded without the multilingual model, and trust in a language."""

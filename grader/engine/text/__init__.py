"""Tools for text that the three steps share: parsing, spelling, numbers and the lexicon."""

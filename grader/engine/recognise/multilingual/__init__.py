"""What stands in for the English parser, WordNet and speller where the multilingual network reads.

None needs a download of its own. `stemming` cuts a text into words, and `near_words` tells a slip from
another term.
"""

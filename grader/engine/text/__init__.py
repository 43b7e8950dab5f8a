"""Tools for text that the three steps share.

`parse` makes dependency trees, with `spelling` to mend slips, and `lexicon` asks WordNet. `spans` and
`facet_terms` find a facet's terms, and `statements` makes sentences of them. `numbers`, `language`,
`characters` and `duplicates` each answer one question about a text.
"""

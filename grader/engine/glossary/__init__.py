"""The words of other languages that the grammar of schemes and the exact judges act on.

Both know only English. So a text's notation, numbers, dates and small words are *glossed*: put into English,
while the words of its subject stay. What is read from it is then put back into the writer's own words.

`languages/` has a file of words for each language, which `word_lists` loads. `rules` applies them, with the
shapes of `notation` for schemes and of `values` and `numerals` for every text. `glossing` is the way in, and
returns a `glossed` text. None of this needs a language library.
"""

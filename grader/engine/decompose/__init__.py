"""Step 1: from a reference as the teacher typed it to marking points, before any answer is seen.

`references.read_reference` is the way in. A mark scheme goes through the grammar in `schemes`. Then `points`
gives each of its entries a kind and its `alternatives`, and `steps` links working to its result.
`model_answers` are cut into `claims`, which become `facets` or, for several marks, the points of
`paragraphs`. `corrections` keeps a teacher's edits when a reference is read again, and `misconceptions` are
read like references. `context` has what all of these need. `amendments` sets aside what is judged apart.

A reference in another language is read with its notation in English, and `glossed` gives the points back
their own words. Its prose is cut by `unparsed`.

Sentences with marks inside them are `marked_prose`, in any language. It finds the `embedded_marks` and takes
their `marked_phrases` as its points, going by punctuation and each language's `small_words`.
"""

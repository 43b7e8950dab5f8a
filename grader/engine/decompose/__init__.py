"""Step 1: from a reference as the teacher typed it to marking points, before any answer is seen.

`references.read_reference` is the way in. A mark scheme goes through the grammar in `schemes`, and then
`points` gives each of its entries a kind and its `alternatives`. A model answer is cut into `claims`, which
become `facets`, or the points of a `paragraphs`.
"""

"""The grammar of mark schemes. It needs no language library, so a page can ask what a scheme is worth.

    scheme      = line*
    line        = leader? clause*                      `lines`: bullets, numbers, wrapped lines
    clause      = code? words mark-tag?                `clauses`, `marks`: (1), [1], ticks, M1, semicolons
    words       = instruction                          `instructions`: any two, max 3, MP2 depends on MP1
                | guidance                             `guidance`: allow, ignore, reject
                | level | award | heading | content    `awards`: "2 marks for …", "Level 1"

`tables` and `notations` first bring the text to that form. `reader` walks the clauses and fills in an
`outline` with `entries`, parting each answer from its `descriptions` and `annotations`. `resolving` decides
what only the whole scheme shows, with `routes`, `criteria`, `counting` and `paired_points`. `marker_notes`
catches whatever speaks to the marker and was not understood, so that it is never credited.
"""

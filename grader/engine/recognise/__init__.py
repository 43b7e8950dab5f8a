"""Step 2: looking for each marking point in each answer.

`substitutions` puts the rubric's words in place of accepted ones, `probes` makes a facet of each wording in
prose, and `recogniser` runs the paper's `modules` and the `neural` one over them, to give a `recognition`.
`judges` check exact answers, such as numbers and terms, and `term_reader` has the network check a
term. `recognisers` puts one together for each language, from `multilingual` where that is not English.
`parameters` has the modules' learned numbers.
"""

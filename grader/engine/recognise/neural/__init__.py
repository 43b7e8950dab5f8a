"""Neural Inference: an NLI model, adapted to students' answers, labels each facet and the whole reference.

`normalising` tidies the answer, `windows` cuts a long one up, `packing` lays it out, `network` runs the
model and `module` ties them together.
"""

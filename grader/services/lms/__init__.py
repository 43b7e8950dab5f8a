"""Working inside an LMS by LTI 1.3. pylti1p3 speaks the protocol, and docs/lti.md describes the whole.

platforms, registering, checking, keys    what an admin sets up
requesting, messages                      talking to an LMS, and reading what it says
launches, teachers, lms_courses           who has come, and to which course
placements                                which assignment a link opens, and which column takes its grades
class_lists, proposals, enrolling         who the students are
passes                                    how they get in with no cookie
scores, deliveries, sending               what each column should hold, and getting it there
scheduling, turns                         when a worker does that
"""

"""An LMS on loopback, for tests and benchmarks.

lti1p3platform makes its launches and tokens, verifies the tool's, and runs its services. The pages, the
storage and dynamic registration, which that library lacks, are ours.
"""

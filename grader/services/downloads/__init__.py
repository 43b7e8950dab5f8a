"""Models that are downloaded when a worker first needs them. Each worker's computer gets its own copy.

`catalogue` lists them, work asks for one through `requesting`, `fetching` gets it, and pages read `progress`.
"""

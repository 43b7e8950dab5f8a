"""The queue. The database is the record of pending work; a message only wakes a worker.

pending --claim--> running --finish--> done
   ^------release-----+----release, attempts used up--> failed

Running work that needs a model which is being downloaded is held, and then pending again.
`jobs` grade responses and `background_tasks` are short. Both are claimed through the same `leases`.
"""

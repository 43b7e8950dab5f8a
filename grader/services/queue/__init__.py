"""The queue. The database is the record of pending work; a message only wakes a worker.

pending --claim--> running --finish--> done
   ^------release-----+----release, attempts used up--> failed

`jobs` grade responses and `background_tasks` are short. Both are claimed through the same `leases`.
"""

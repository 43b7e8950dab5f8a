"""The optional second reader: a language model of the school's own, which can flag and never mark.

`dispatch.run_next` does one piece of work, in a thread of the sweeper. No page and no worker ever waits
for the server. `backlog` says which answers are read, `prompting` words a request and checks its reply with
`masking` and `quotations`, and `client` sends it. `setup` and `connection_test` are for the admin.
"""

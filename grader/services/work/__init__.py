"""What a worker does: run the engine, outside any transaction, and store what it says.

Only workers import this, since it loads the language libraries. `dispatch` is the way in.
"""

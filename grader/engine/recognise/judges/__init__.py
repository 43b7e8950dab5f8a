"""The judges of marking points. A point's kind picks its judge: see `kinds`."""

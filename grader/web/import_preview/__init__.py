"""The choices on the pages where a teacher checks a file: how to read it, and who and what it means."""

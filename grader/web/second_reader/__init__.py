"""The second reader on the pages: the admin's `form`, and the `tags` that other pages carry."""

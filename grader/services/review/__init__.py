"""A teacher's review: which answer comes next (`order`), with which others (`groups`), and `decisions`."""

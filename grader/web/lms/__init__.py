"""What the pages need in order to work inside an LMS."""

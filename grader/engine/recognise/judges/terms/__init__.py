"""Names and technical terms, alone and in lists."""

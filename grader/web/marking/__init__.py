"""The screen on which a teacher marks a whole question: what it shows, and what its form sends back."""

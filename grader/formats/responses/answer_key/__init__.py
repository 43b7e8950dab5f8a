"""A quiz's right answers: read from the teacher's own `rows`, or found from the totals by `inference`."""

"""What one printing, and one uploaded scan, may hold."""

MOST_PRINTED_PAGES = 3000

MOST_MEGABYTES = 500
MOST_PAGES = 1000
MOST_MEGAPIXELS = 80  # For each page. A4 at 600 dots to the inch has 35.

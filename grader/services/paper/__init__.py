"""Tests on paper, in the order of a page's way.

printings    an assignment to a PDF, and what each page's code stands for
scan_files   keeping an upload until `work.scanning` has placed its pages
checking     what the check page shows
settling     the teacher's choices on it
pages        making a page's boxes into answers, and putting a page right
transcripts  which answers `work.transcribing` drafts, and the teacher's corrections
"""

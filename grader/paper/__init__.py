"""Tests on paper, from the printer to the picture of each answer.

layout      where everything stands on the pages, which the app stores with each printing
codes       what a page's QR code says
printing    a layout and its copies to a PDF, through `pages.typ`
scans       an uploaded file to pictures of pages
placing     a picture to a student's page, by the steps below
corners     finding the corner marks
geometry    the ways in which a page could lie in the picture, and straightening it
ink         telling ink from paper and shadow
lines       finding the printed lines on a straightened page, which verifies the geometry
cutting     each box's picture, and whether it is blank or overflows
results     what placing gives back, with `pictures` as JPEG
limits      the most pages, bytes and pixels

Only `layout`, `limits` and `results` are light enough to import while serving an ordinary page.
"""

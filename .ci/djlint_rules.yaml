# djLint's formatter leaves a long line whole if a break could show on the page.
- rule:
    name: P001
    message: The line is over 120 characters. Break it at a space, or move its logic to a view or a tag.
    flags: re.MULTILINE
    patterns:
      - ^.{121,}$

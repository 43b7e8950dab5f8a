// Draws what printing.py sends. Every text arrives as a JSON string, so none of it is read as markup.
#let job = json(bytes(sys.inputs.job))
#let layout = job.layout
#let pen = 0.9pt + black
#let ruling = 0.5pt + luma(110)

#set document(title: job.title, date: none)
#set page(width: job.width * 1pt, height: job.height * 1pt, margin: 0pt)
#set text(size: job.font_size * 1pt, top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: 0.25em)

#let at(x, y, body) = place(top + left, dx: x * 1pt, dy: y * 1pt, body)

#let filling(rectangle, body) = {
  let (x0, y0, x1, y1) = rectangle
  at(x0, y0, block(width: (x1 - x0) * 1pt, height: (y1 - y0) * 1pt, body))
}

#let outline(rectangle) = filling(rectangle, rect(width: 100%, height: 100%, stroke: pen))

// The layout only guessed at the text's size, so the type shrinks until it fits.
#let fitted(rectangle, words, size: job.font_size, side: start, weight: "regular") = context {
  let (x0, y0, x1, y1) = rectangle
  let direction = if words.right_to_left { rtl } else { ltr }
  // A long run without spaces may break anywhere.
  let breakable = words.text.replace(regex("[!-~]{40,}"), run => run.text.clusters().join(sym.zws))
  let typeset(size) = block(width: (x1 - x0) * 1pt, {
    set text(size: size * 1pt, dir: direction, weight: weight)
    align(side, breakable)
  })
  let size = size
  while size > 3 and measure(typeset(size)).height > (y1 - y0) * 1pt { size *= 0.94 }
  at(x0, y0, typeset(size))
}

// A dot inside a ring, in bands of equal width, which corners.py looks for.
#let corner-mark(x, y) = for (share, colour) in ((1, black), (2 / 3, white), (1 / 3, black)) {
  let radius = job.corner_radius * share
  at(x - radius, y - radius, circle(radius: radius * 1pt, fill: colour))
}

#let header(copy, number) = {
  let (x0, y0, x1, y1) = layout.name_box
  fitted((x0, y0 - 26, x1 - 44, y0 - 4), job.heading, size: 14, weight: "bold")
  filling((x1 - 44, y0 - 24, x1, y0 - 4), align(right)[#number / #layout.pages.len()])
  outline(layout.name_box)
  if copy.name.text == "" {
    at(x0 + 4, y0 + 3, text(size: 8pt, job.name_label))
  } else {
    fitted((x0 + 8, y0 + 10, x1 - 8, y1 - 2), copy.name, size: 15)
  }
  filling(layout.code, image(bytes(copy.codes.at(number - 1)), format: "svg", width: 100%))
  let (x0, y, x1, _) = layout.header_line
  at(x0, y, line(length: (x1 - x0) * 1pt, stroke: pen))
}

#let body(page, texts) = {
  let (x0, y0, x1, y1) = layout.corner_marks
  for x in (x0, x1) { for y in (y0, y1) { corner-mark(x, y) } }
  for question in texts {
    let (x0, y0, x1, y1) = question.rectangle
    let start = x0 + job.label_column
    let end = x1 - job.marks_column
    fitted((x0, y0, start - 2, y1), question.label, side: left, weight: "bold")
    fitted((start, y0, end, y1), question.text)
    fitted((end + 2, y1 - job.text_line, x1, y1), question.marks, side: right)
  }
  for answer in page.boxes {
    let (x0, _, x1, _) = answer.rectangle
    outline(answer.rectangle)
    for y in answer.rules { at(x0, y, line(length: (x1 - x0) * 1pt, stroke: ruling)) }
  }
}

#for copy in job.copies {
  for (index, its) in layout.pages.enumerate() {
    page({
      header(copy, index + 1)
      body(its, job.texts.at(index))
    })
  }
  if job.has_blank_back { page[] }
}

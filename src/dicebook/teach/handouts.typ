// Lays out a `Document`. All its words and numbers arrive as data, so none is read as markup.
#let d = json(bytes(sys.inputs.data))

#set document(title: d.title, date: none)
#set text(font: ("Source Sans Pro", "DejaVu Sans"), lang: "en")
#set par(leading: 0.58em, spacing: 0.9em)
#show heading.where(level: 1): set text(19pt)
#show heading.where(level: 2): set text(13.5pt)
#show heading.where(level: 2): set block(above: 13pt, below: 7pt)
#show link: underline

// A long address or list of numbers has no spaces, so let it break after these marks.
#let wrapping(body) = {
  show regex("[&,]"): box
  body
}

#let words(runs) = for run in runs {
  let body = if run.is_bold { strong(run.text) } else { run.text }
  if run.is_answer { body = text(rgb("#1d4e89"), underline(strong(body))) }
  if run.address == "" { body } else { link(run.address, body) }
}

#let dotted = line(length: 100%, stroke: (thickness: 0.5pt, dash: "dotted"))

#let grid-of(b) = {
  let cell(c) = table.cell(
    fill: if c.fill != "" { rgb(c.fill) },
    stroke: if c.is_boxed { if b.is_chart { 0.4pt + luma(120) } else { 0.6pt } },
    align: (left: left + horizon, center: center + horizon, right: right + top).at(c.align),
    breakable: false,
    // A number on a chart's scale stands beside its line.
    if c.align == "right" { move(dy: -0.85em, words(c.runs)) } else { words(c.runs) },
  )
  let (first, ..rest) = b.rows.map(row => row.map(cell))
  // Beside several long cells, a column that took what was left might get nothing.
  let fitting = if first.len() == 2 { (auto, 1fr) } else { first.len() }
  set text(if b.is_chart { 0.8em } else if b.height > 0 { 0.92em } else { 1em })
  table(
    columns: if b.widths == () { fitting } else { b.widths.map(width => width * 1mm) },
    inset: (x: 1mm, y: if b.height > 0 { b.height / 2 * 1mm - 0.33em } else { 0.38em }),
    stroke: none,
    table.header(..first),
    ..rest.flatten(),
  )
}

#let laid-out(b) = if b.kind == "Heading" {
  if b.is_overleaf { pagebreak(weak: true) }
  heading(level: 2, b.text)
} else if b.kind == "Paragraph" {
  if b.has_gaps { block(above: 1.3em, par(leading: 1.2em, words(b.runs))) }
  else if b.is_small { par(text(9pt, wrapping(words(b.runs)))) }
  else { par(words(b.runs)) }
} else if b.kind == "Lines" {
  if b.label != "" { block(above: 6mm)[#b.label #box(width: 1fr, dotted)] }
  else { block(above: 7mm, below: 0mm, dotted) * b.count }
} else if b.kind == "Items" {
  // A question stays on one page with its tables, unless they are long.
  let is-long(item) = item.map(part => part.at("rows", default: ()).len()).sum() > 20
  let items = b.items.map(item => block(breakable: is-long(item), width: 100%, item.map(laid-out).join()))
  let spacing = if b.items.any(item => item.len() > 1) { 1.3em } else { 0.7em }
  let hung(mark) = box(width: d.indent * 1mm, align(left, mark))
  if b.first == none { list(marker: hung[•], body-indent: 0mm, spacing: spacing, ..items) }
  else { enum(start: b.first, numbering: n => hung[#n.], body-indent: 0mm, spacing: spacing, ..items) }
} else if b.kind == "Grid" {
  grid-of(b)
} else if b.kind == "Picture" {
  block(height: if b.height == 0 { 1fr } else { b.height * 1mm }, width: 100%, align(center, image(
    bytes(b.svg), format: "svg", alt: b.alt, width: b.width * 1mm, height: 100%, fit: "contain",
  )))
}

#context {
  let (width, height) = d.size.map(side => side * 1mm)
  let margin = d.margin * 1mm
  let height-of(body) = measure(block(width: width - 2 * margin, body)).height
  let footer = text(8pt, wrapping(d.footer))
  let bottom = margin + height-of(footer)
  set page(width: width, height: height, margin: (rest: margin, bottom: bottom), footer: footer, footer-descent: 3mm)

  let sheet(points) = {
    set text(points * 1pt)
    heading(d.title)
    d.blocks.map(laid-out).join()
  }
  let fits(points) = d.points.len() == 1 or height-of(sheet(points)) <= height - margin - bottom
  let points = d.points.find(fits)
  sheet(if points == none { d.points.first() } else { points })
}

// The layout of every handout. All its words and numbers arrive as data, so none is read as markup.
#let d = json(bytes(sys.inputs.data))
#let kind = d.kind.replace("-", " ")
#let title = d.title + if d.title.ends-with("?") { " The " } else { ": " } + kind

#set document(title: title, date: none)
#set text(font: ("Source Sans Pro", "DejaVu Sans"), size: 11.5pt, lang: "en")
#set par(leading: 0.58em, spacing: 1.05em)
#set table(stroke: 0.6pt, inset: 5pt, align: horizon)
#show heading.where(level: 1): set text(19pt)
#show heading.where(level: 2): set text(13.5pt)
#show heading.where(level: 2): set block(above: 13pt, below: 7pt)
#show link: underline

// A long address or list of numbers has no spaces, so let it break after these marks.
#let wrapping(body) = {
  show regex("[&,]"): box
  body
}

#let head = {
  heading(title)
  if d.changes != "" { block(above: 8pt, text(11pt, wrapping[*What is changed.* #d.changes])) }
}

#let linked(pieces) = for (words, address) in pieces {
  if address == "" or d.site == "" { words } else { link(d.site + address, words) }
}

#let ruled = block(above: 6.5mm, below: 0mm, line(length: 100%, stroke: (thickness: 0.5pt, dash: "dotted")))

// With no lines to write on, each question has its answer.
#let questions(list, first, lines) = enum(
  start: first,
  spacing: 10pt,
  ..list.map(q => block(breakable: false, width: 100%, {
    if lines == 0 [#strong(q.ask) \ #q.answer] else { q.ask; ruled * lines }
  })),
)

// Every roll of two dice. A worksheet shows only one of them, as an example.
#let rolls(filled) = table(
  columns: (7mm,) * d.rolls.first().len(),
  rows: if filled { 5.5mm } else { 7mm },
  inset: 0pt,
  align: center + horizon,
  fill: (x, y) => if x == 0 or y == 0 { luma(232) },
  ..for (y, row) in d.rolls.enumerate() {
    for (x, cell) in row.enumerate() {
      (if x == 0 or y == 0 { strong(cell) } else if filled or (x, y) == (2, 1) { cell } else [],)
    }
  },
)

#let predict(lines) = {
  let asked = questions(d.predict, 1, lines)
  [== Predict]
  if d.rolls == () { asked } else { grid(columns: (1fr, auto), gutter: 5mm, asked, rolls(lines == 0)) }
}

#let explain(lines) = [
  == Explain
  #questions(d.explain, d.predict.len() + 1, lines)
]

#let blanks(corner, columns, rows) = {
  let tables = calc.ceil(columns.len() / 13)
  for chunk in columns.chunks(calc.ceil(columns.len() / tables)) {
    block(breakable: false, table(
      columns: (auto,) + (1fr,) * chunk.len(),
      rows: (auto,) + (7.5mm,) * rows.len(),
      align: (x, y) => horizon + if x == 0 { left } else { center },
      strong(corner), ..chunk.map(strong),
      ..rows.map(row => (row,) + ([],) * chunk.len()).flatten(),
    ))
  }
}

#let board() = [
  #head
  #enum(..d.rules)
  #block(height: 1fr, width: 100%, align(center, image(
    bytes(d.svg), format: "svg", alt: d.alt, width: d.width * 1mm, height: 100%, fit: "contain",
  )))
]

#let worksheet(lines) = [
  #head
  #v(2mm)
  Names: #box(width: 1fr, line(length: 100%, stroke: 0.5pt))

  #if d.rules != () [
    == The game
    #enum(..d.rules)
  ]

  #predict(lines)

  == Play
  Play #d.games games.#if d.advice != "" [ #d.advice] Write down each one as it ends.
  #blanks("Game", range(1, d.games + 1).map(str), d.rows)

  == Pool
  #blanks(d.counted, d.outcomes, d.pooled)
  #if d.check != "" { block(above: 6pt, text(9pt, wrapping[
    Is the class's result surprising? Check it at #link(d.site + d.check)
  ])) }
  #if d.directions != "" { block(above: 6pt, text(9pt, d.directions)) }

  #explain(lines)
]

#let answer-key(size) = [
  #set text(size)
  #head
  #d.answer

  #predict(0)

  #if d.expected != () [
    == Play and pool
    The expected count, and in brackets the range that holds it in at least 95% of classes. #d.note
    #table(
      columns: (auto, auto, 1fr, 1fr, 1fr),
      inset: 4pt,
      table.header(..d.headings.map(strong)),
      ..d.expected.flatten(),
    )
  ]

  #explain(0)
]

#let strategy-card(size) = [
  #head
  #set text(calc.min(size, 11.5pt))
  #d.text

  #for part in d.tables [
    #part.text

    #set text(size)
    #table(
      // Beside several long cells, a column that took what was left might get nothing.
      columns: if part.headings.len() == 2 { (auto, 1fr) } else { part.headings.len() },
      inset: 0.5 * size - 1.5pt,
      table.header(..part.headings.map(strong)),
      ..part.lines.map(row => (strong(row.first()), ..row.slice(1))).flatten(),
    )
  ]
]

#let proof() = [
  #head
  #v(2mm)
  Names: #box(width: 1fr, line(length: 100%, stroke: 0.5pt))

  == The game
  #enum(..d.rules)

  #if d.picture != none { align(center, image(
    bytes(d.picture.svg), format: "svg", alt: d.picture.alt, width: 100%, height: 75mm, fit: "contain",
  )) }

  == The proof
  #enum(spacing: 10pt, ..d.steps)
]

#let lesson-plan(size) = [
  #set text(size)
  #head
  #linked(d.pitch) #strong(d.audience)

  == The game
  #enum(..d.rules)

  == Goals
  #list(..d.goals)

  == Materials
  #d.materials

  == Plan
  #set table.cell(breakable: false)
  #table(
    columns: (auto, 1fr),
    inset: 4pt,
    table.header([*Minutes*], [*What happens*]),
    ..d.plan.map(((span, name, words)) => (span, [#strong(name + ".") #linked(words)])).flatten(),
  )

  == The answer
  #linked(d.answer)

  == Misconceptions to expect
  #list(..d.misconceptions.map(((idea, reply)) => [#strong[“#idea”] #linked(reply)]))

  == Extension
  #linked(d.extension)

  #if d.pages != () { text(0.8em, wrapping[
    *Addresses.*
    #for (name, address) in d.pages [\ #name: #linked(((d.site + address, address),))]
  ]) }
  #if d.directions != "" { text(0.9em)[*Where to find things.* #d.directions] }
]

#context {
  let (width, height) = (if d.at("turned", default: false) { d.size.rev() } else { d.size }).map(side => side * 1mm)
  let margin = d.margin * 1mm
  let height-of(body) = measure(block(width: width - 2 * margin, body)).height
  let footer = text(8pt, wrapping(d.footer))
  let bottom = margin + height-of(footer)
  set page(width: width, height: height, margin: (rest: margin, bottom: bottom), footer: footer, footer-descent: 3mm)

  // The roomiest setting that fits on one page. If none does, it may as well be roomy on two.
  let fitted(sheet, settings) = {
    let fits = settings.find(setting => height-of(sheet(setting)) <= height - margin - bottom)
    sheet(if fits == none { settings.first() } else { fits })
  }
  (
    board: board,
    worksheet: () => fitted(worksheet, (4, 3, 2)),
    answer-key: () => fitted(answer-key, (11.5pt, 10.5pt, 10pt)),
    strategy-card: () => fitted(strategy-card, (13.5pt, 12pt, 11pt, 10pt, 9pt, 8pt, 7pt)),
    proof: proof,
    lesson-plan: () => fitted(lesson-plan, (11.5pt, 11pt, 10.5pt, 10pt, 9.5pt)),
  ).at(d.kind)()
}

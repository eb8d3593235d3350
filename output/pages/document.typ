// Lays out a PDF: pages that are drawn already, and pages of text.
// All of it arrives as data, so nothing that a user typed is read as markup.
#let given = json(bytes(sys.inputs.given))
#set document(title: given.title, keywords: given.signature, date: none)  // a date would change the bytes
#set text(font: "Liberation Sans", size: 3.3mm, fill: rgb(given.ink), ligatures: false, top-edge: 0.8em, bottom-edge: -0.2em)
#set par(leading: 0.2em)
#set block(spacing: 0.45em)

#let gutter = 7mm
#let soft = rgb(given.soft_ink)
#let drawing(svg, ..size) = image(bytes(svg), format: "svg", ..size)

// A word that is longer than any column may break anywhere.
#show regex("[^ ]{40,}"): word => word.text.clusters().map(box).join()

#let paragraph(it) = {
  let words = text(it.text, weight: if it.bold { "bold" } else { "regular" }, ..if it.quiet { (fill: soft) })
  if it.heading {
    return block(words, width: 100%, above: 1.1em, inset: (bottom: 0.5mm), stroke: (bottom: 0.2mm), sticky: true)
  }
  let lead = if it.swatch != none { (box(width: 8.6mm, drawing(it.swatch)),) } else if it.indented { (h(8.6mm),) } else { () }
  for (index, (cell, ems)) in it.cells.enumerate() {
    let content = if index == 0 { strong(cell) } else { text(cell) }
    lead.push(context box(content, width: calc.max(ems * text.size, measure(content).width + 0.5 * text.size)))
  }
  block(
    grid(columns: (auto,) * lead.len() + (1fr,), ..lead, words),
    inset: (top: if it.roomy { 3.5mm } else { 0mm }),
    fill: if it.striped { luma(238) },
    sticky: it.bold,
  )
}

// In two columns. What fits on one page is parted near its middle, and at a heading if one is near.
#let paragraphs(all) = layout(room => {
  let items = all.map(paragraph)
  let ends = items.fold((0pt,), (ends, item) => {
    ends + (ends.last() + measure(item, width: (room.width - gutter) / 2).height + 0.55 * text.size,)
  })
  let height(cut) = calc.max(ends.at(cut), ends.last() - ends.at(cut))
  let cuts = range(1, all.len() + 1).filter(cut => not all.at(cut - 1).bold or cut == all.len())
  let cut = cuts.sorted(key: cut => height(cut) + if cut == all.len() or all.at(cut).heading { 0mm } else { 25mm }).first()
  if height(cut) < room.height - 10mm {
    grid(columns: (1fr, 1fr), gutter: gutter, items.slice(0, cut).join(), items.slice(cut).join())
  } else {
    columns(2, gutter: gutter, items.join())
  }
})

#let article(it) = layout(room => {
  let body = block(text(it.title, size: 5mm, weight: "bold"), below: 3mm, sticky: true) + paragraphs(it.paragraphs)
  block(body, breakable: measure(body, width: room.width).height > room.height - 20mm)
})

#let listing(it) = {
  block(text(it.heading, size: 3.8mm, weight: "bold"), above: 6mm, sticky: true)
  set text(size: if it.columns.len() > 7 { 2.5mm } else { 3.1mm })
  table(
    columns: if it.roomy { (18mm,) + (1fr,) * (it.columns.len() - 1) } else { it.columns.len() },
    inset: (left: 0mm, right: if it.columns.len() > 7 { 2.5mm } else { 6mm }, y: if it.roomy { 1.35mm } else { 1mm }),
    stroke: (_, row) => (bottom: if row == 0 { 0.3mm } else { 0.1mm + luma(154) }),
    table.header(..it.columns.map(strong)),
    ..it.rows.flatten().map(text),
  )
}

// It shrinks a little to share a page with the text before it, which saves a sheet of paper.
#let picture(it, bottom) = context {
  let title = block(text(it.heading, size: 3.8mm, weight: "bold"), above: 6mm, sticky: true)
  let (full, room) = (measure(drawing(it.svg)).height, bottom - here().position().y - 13mm)
  title
  align(center, drawing(it.svg, ..if room < full and room > 0.75 * full { (height: room) }))
}

#for part in given.pages {
  let size = (width: part.width * 1mm, height: part.height * 1mm)
  if "blocks" not in part {
    page(..size, margin: 0mm, fill: if given.clear { none } else { auto }, place(drawing(part.svg, ..size)))
    continue
  }
  let margin = (top: part.top * 1mm, bottom: (part.margin + 5) * 1mm, x: part.margin * 1mm)
  let number = context align(right, text(size: 2.4mm, fill: soft)[page #counter(page).display()])
  page(..size, margin: margin, background: drawing(part.svg, ..size), footer: number, footer-descent: 2.5mm, {
    if part.first != none { counter(page).update(part.first) }
    for it in part.blocks {
      if "rows" in it { listing(it) } else if "svg" in it { picture(it, size.height - margin.bottom) }
      else if "title" in it { block(article(it), above: 9mm) } else { block(paragraphs(it.paragraphs), above: 6mm) }
    }
  })
}

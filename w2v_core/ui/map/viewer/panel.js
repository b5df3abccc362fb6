// The text beside the map. Users' words enter the page only through `element`, as text.

const MOST_LISTED = 200

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties)
  made.append(...children.filter((child) => child || child === 0))
  return made
}

const number = (value) => value.toLocaleString("en")
const short = new Intl.NumberFormat("en", { notation: "compact", maximumFractionDigits: 0 })
const countCell = (count) =>
  count !== undefined &&
  element("td", { className: "faint" }, count < 10_000 ? number(count) : short.format(count).replace("K", "k"))
const button = (text, onclick, className = "") => element("button", { onclick, className, dir: "auto" }, text)
const links = (...buttons) => element("div", { className: "links" }, ...buttons)
const served = (actions, ask) =>
  links(...Object.entries(actions ?? {}).map(([name, text]) => button(text, () => ask(name), "link")))

function heading(choice, ...parts) {
  return element(
    "header",
    {},
    element("span", {}, ...parts),
    element("button", { onclick: () => choice.close(), ariaLabel: "Close" }, "×"),
  )
}

/** A word or a document with its neighbours, or why there are none. */
export function chosenPanel(scene, chosen, list, choice) {
  const { label, row, note, floor, among, suggestions = [] } = chosen
  const paragraph = (text) => text && element("p", {}, text)
  const offered = suggestions.map((text) => button(text, () => choice.search(text), "link"))
  if (label === undefined) return [heading(choice, note), links(...offered)]
  const name = element("b", {}, element("bdi", {}, label))
  if (!list) return [heading(choice, name), paragraph("Its neighbours come when the map has settled.")]
  const final = new Set(scene.timeline ? chosen.lists.at(-1).map((one) => one.label) : [])
  const why = scene.actions.why && !(note && row === undefined)
  const rows = list.map((one) =>
    element(
      "tr",
      {},
      element(
        "td",
        {},
        button(one.label, () => choice.search(one.label, one.row), final.has(one.label) ? "final" : ""),
      ),
      why &&
        element(
          "td",
          {},
          button("why?", () => choice.ask("why", { words: [label, one.label] }), "link"),
        ),
      element("td", {}, one.cosine.toFixed(2)),
      countCell(one.count),
    ),
  )
  const header = ["", ...(why ? [""] : []), "Cosine", ...(scene.counts ? ["Count"] : [])].map((text) =>
    element(text ? "th" : "td", { style: "border: 0; height: 0" }, text),
  )
  return [
    heading(choice, name, " is nearest to"),
    paragraph(note),
    offered.length > 0 && links("Or:", ...offered),
    element("table", {}, element("tr", {}, ...header), ...rows),
    paragraph([floor > 1 && `Only words seen ${number(floor)} times or more.`, among].filter(Boolean).join(" ")),
    !chosen.isSum && served(scene.actions.one, (action) => choice.ask(action, { words: [label], rows: [row] })),
  ]
}

export function lassoPanel(scene, rows, where, choice) {
  const listed = rows.slice(0, MOST_LISTED).map((row) => {
    const { label, count } = scene.item(row)
    return element(
      "tr",
      {},
      element(
        "td",
        {},
        button(label, () => choice.search(label, row)),
      ),
      countCell(count),
    )
  })
  return [
    heading(
      choice,
      element("b", {}, `${number(rows.length)} ${where}`),
      rows.length > MOST_LISTED && `, the first ${MOST_LISTED} here`,
    ),
    rows.length > 0 && served(scene.actions.many, (action) => choice.ask(action, { rows })),
    element("table", {}, ...listed),
  ]
}

/** The legend, and what the map is of. */
export function aboutBox({ legend, title, caption, share, doing }) {
  const parts = legend && [
    element("b", {}, legend.title),
    legend.ramp &&
      element("div", { className: "ramp", style: `background: linear-gradient(to right, ${legend.ramp})` }),
    element("div", { className: "ends" }, ...(legend.ends ?? []).map((end) => element("span", {}, end))),
    ...legend.keys.map(([name, colour]) =>
      element("div", { className: "key" }, element("i", { style: `background: ${colour}` }), name),
    ),
  ]
  return [
    legend && element("div", { className: "legend" }, ...parts),
    element("b", {}, title),
    !legend && element("span", { className: "caption" }, caption),
    share < 1 && element("b", { role: "status" }, doing ?? "The map is settling."),
    share < 1 && element("progress", share ? { value: share, ariaLabel: "Done" } : { ariaLabel: "Working" }),
  ]
}

/** Keyboard focus stays inside, at the same place in the order. */
export function refill(box, children) {
  const focused = [...box.querySelectorAll("button")].indexOf(box.getRootNode().activeElement)
  box.replaceChildren(...children.filter(Boolean))
  box.querySelectorAll("button")[focused]?.focus({ preventScroll: true })
}

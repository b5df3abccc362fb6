// For the crawler: the controls that a user could reach now. It marks each with `data-crawl`, its place in the list.
() => {
  const shown = (element) => element.checkVisibility() && element.getBoundingClientRect().width > 0
  const within = (root, selector) =>
    [...root.querySelectorAll("*")].flatMap((element) => [
      ...(element.matches(selector) ? [element] : []),
      ...(element.shadowRoot ? within(element.shadowRoot, selector) : []),
    ])
  const textOf = (element) =>
    (element.ariaLabel || element.innerText || element.title || "").replace(/expand_(more|less)|\s+/g, " ").trim()
  const keyOf = (element) => element.closest("[class*=st-key-]")?.className.match(/st-key-(\S+)/)[1] ?? ""

  function kindAndLabel(element) {
    const widget = element.closest("[data-testid=stElementContainer]")
    const label = element.ariaLabel || widget?.querySelector("[data-testid=stWidgetLabel]")?.textContent || ""
    if (element.dataset.action) return ["cell", `${keyOf(element).replace(/[0-9a-f]{16}/, "")} ${element.dataset.action}`]
    if (element.matches(".panel td button")) return ["cell", `panel ${element.className}`]
    if (element.matches(".panel p + .links button")) return ["button", textOf(element)]
    if (element.matches("[data-testid=stDataFrame]")) return ["grid", "rows"]
    if (element.matches(".js-plotly-plot, .viewer canvas")) return ["picture", element.tagName]
    if (element.matches("button[role=radio]")) return ["view", textOf(element)]
    if (element.matches("[data-testid=stFileUploader]")) return ["file", label]
    if (element.matches("[role=combobox]")) return ["list", label]
    if (element.matches("[type=range]")) return ["slider", label]
    if (element.matches("[type=number]")) return ["number", label]
    if (element.matches("input, textarea")) return ["text", label]
    if (element.matches("label")) return ["switch", textOf(element)]
    if (element.matches("[data-testid=stPopoverButton], summary")) return ["opener", textOf(element)]
    if (element.matches("a")) return ["link", textOf(element)]
    return ["button", textOf(element)]
  }

  const selector = [
    "button:is([data-testid^=stBaseButton], [data-testid=stPopoverButton], [data-action], [role=radio])",
    "[data-testid=stPagination] button, .viewer :not(.tools) > button, summary, [data-testid=stPageLink-NavLink]",
    "input:not([type=checkbox], [type=radio], [type=file]), textarea, label:has([type=checkbox], [type=radio])",
    "[data-testid=stFileUploader], [data-testid=stDataFrame], .js-plotly-plot, .viewer canvas",
  ].join()
  const notOurs = "[data-testid=stElementToolbar], [data-testid=stFileUploader] *, [data-testid=stDataFrame] *"
  const main = document.querySelector("[data-testid=stMain]")
  const layer = [...document.querySelectorAll("[role=dialog]")].findLast(shown) ?? within(main, "[open] > .menu")[0]

  for (const element of within(document, "[data-crawl]")) delete element.dataset.crawl
  const elements = within(layer ?? main, selector).filter(
    (element) => shown(element) && !element.disabled && !element.closest(notOurs),
  )
  elements.forEach((element, at) => (element.dataset.crawl = at))
  const chosen = [...main.querySelectorAll("button[role=radio][aria-checked=true]")].filter(shown).map(textOf)
  const lists = [...main.querySelectorAll("[role=radiogroup]")]
  return {
    page: location.pathname,
    views: chosen,
    layer: !layer ? "" : layer.matches("section") ? "dialog" : `popover ${layer.ariaLabel}`,
    title: layer?.querySelector("h2")?.innerText ?? "",
    controls: elements.map((element) => {
      const [kind, label] = kindAndLabel(element)
      return { kind, label, chosen: element.ariaChecked === "true", depth: lists.indexOf(element.closest("[role=radiogroup]")) }
    }),
    faults: [
      ...[...document.querySelectorAll("[data-testid=stException]")].map(() => "Streamlit's error page"),
      ...[...document.querySelectorAll("[data-testid=stAlert]")].map(textOf).filter((text) => /`[a-z_]+`/.test(text)),
    ],
  }
}

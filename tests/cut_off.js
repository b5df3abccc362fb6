// The text on a page that can't be read: hidden, squeezed, or beyond the edge of the window or of a box.
() => {
  // Streamlit's help and toolbars; KaTeX's copy for screen readers; and headings that another layout repeats.
  const spare = `style, script, textarea, [role=tooltip], [data-testid=stElementToolbar], [data-testid=stSliderTickBar],
    [data-testid=stDataFrame], [data-testid=InputInstructions], [data-testid=stIconMaterial], [aria-hidden=true]:not(.katex-html),
    .katex-mathml, .w2v-stacks .w2v-head, .w2v-pair caption, .w2v-whose, .modebar-container`
  // A wide concordance lines its matches up, and cuts their surroundings at the far ends.
  const surroundings = (node) => innerWidth >= 900 && node.parentElement.matches(".w2v-before span, .w2v-after")
  const root = document.querySelector("[role=dialog]") ?? document.querySelector("[data-testid=stMain]")
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT)
  const found = []
  for (let node; (node = walker.nextNode()); ) {
    const element = node.parentElement
    if (!node.data.trim() || element.closest(spare) || surroundings(node)) continue
    const say = (what) => found.push(`${what}: ${node.data.trim().slice(0, 40)}`)
    if (!element.checkVisibility()) {
      if (element.closest("[class*=w2v-]")) say("hidden")
      continue
    }
    const range = document.createRange()
    range.selectNode(node)
    const box = range.getBoundingClientRect()
    if (box.left < -1 || box.right > innerWidth + 1) say("off the screen")
    else if (element.closest(".w2v-table") && box.right > element.closest(".w2v-table").getBoundingClientRect().right + 1)
      say("outside its table")
    else if (element.closest(".w2v-list") && range.getClientRects().length > node.data.length / 3 + 1) say("squeezed")
    else
      for (let above = element; above; above = above.parentElement) {
        const edge = above.getBoundingClientRect()
        const clips = getComputedStyle(above).overflowX !== "visible" && edge.width > 1
        if (clips && (box.left < edge.left - 1.5 || box.right > edge.right + 5)) {
          say("cut off")
          break
        }
      }
  }
  return found
}

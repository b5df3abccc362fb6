// The chosen word and the view, kept in the URL without a word to the server.

export function readAddress() {
  const view = new URLSearchParams(location.hash.slice(1)).get("at")?.split(",").map(Number)
  const usable = view?.length === 3 && view.every(Number.isFinite) && view[2] > 0
  return { find: new URLSearchParams(location.search).get("find") ?? "", view: usable ? view : undefined }
}

/** With `step`, Back undoes it. */
export function writeAddress(find, { x, y, zoom }, step) {
  const url = new URL(location)
  if (find) url.searchParams.set("find", find)
  else url.searchParams.delete("find")
  url.hash = x || y || zoom !== 1 ? `at=${x.toFixed(4)},${y.toFixed(4)},${zoom.toFixed(2)}` : ""
  if (url.href !== location.href && url.protocol.startsWith("http"))
    history[step ? "pushState" : "replaceState"]({}, "", url)
}

// Runs before Streamlit does. head.py declares `visit`: the app's base path, and in a class the visitor's mark.

// One entry in the history for each thing that the user does. Streamlit alone adds one for every parameter that a page
// writes into the URL, and none for its own widgets.
{
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)]
  const viewOf = (url) => url.pathname + url.search
  let acted = false
  for (const name of ["click", "keydown", "pointerup"]) addEventListener(name, () => (acted = true), true)
  addEventListener("popstate", () => (acted = false), true)
  history.pushState = history.replaceState = (state, unused, url) => {
    const isStep = acted && viewOf(new URL(url ?? location, location)) !== viewOf(location)
    acted &&= !isStep
    ;(isStep ? push : replace)(state, unused, url)
  }
}

// For the labels that the server lays out. So early, a phone still claims the window of a desktop.
document.cookie = `w2v_width=${Math.min(innerWidth, screen.width)}; SameSite=Strict`

// Now and then, on a busy machine, a redrawn fragment arrives while the page is being changed. Streamlit then finds no
// place for it and leaves the tab blank. The URL holds the view, so loading it again brings that back.
addEventListener("error", (event) => {
  if (!event.message?.includes("Bad delta path index")) return
  event.preventDefault()
  location.reload()
})

// On a phone the menu covers the page, so a choice closes it.
addEventListener("click", ({ target }) => {
  if (target.closest?.("[data-testid=stSidebarNavLink]"))
    document.querySelector("[data-testid=stSidebarCollapseButton] button")?.click()
})

// In a class, a tab shows one visitor's work. Once the browser is no longer theirs, it goes blank and starts afresh.
if (visit.mark) {
  const checkWhoIsHere = async () => {
    const answer = await fetch(`${visit.base}/who`, { cache: "no-store" }).catch(() => undefined)
    if (answer?.status === 401 || (answer?.ok && (await answer.text()) !== visit.mark)) {
      document.documentElement.style.display = "none"
      location.replace(`${visit.base}/`)
    }
  }
  // A note is sent when its box is left, so Leave the class waits for the page to have stored it.
  addEventListener("click", async (event) => {
    const link = event.target.closest?.(`a[href="${visit.base}/leave"]`)
    if (!link) return
    event.preventDefault()
    const isRunning = () => document.querySelector("[data-testid=stApp]")?.dataset.testScriptState !== "notRunning"
    for (let pauses = 0; pauses < 3 || (pauses < 30 && isRunning()); pauses++)
      await new Promise((go) => setTimeout(go, 100))
    location.assign(link.href)
  })
  // The server closes a tab's connection when its visitor leaves. A tab that was asleep asks when it is shown.
  window.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given)
      for (const name of ["open", "close"]) this.addEventListener(name, checkWhoIsHere)
    }
  }
  document.addEventListener("visibilitychange", () => document.hidden || checkWhoIsHere())
}

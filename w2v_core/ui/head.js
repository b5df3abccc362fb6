// Runs before Streamlit does. See head.py.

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

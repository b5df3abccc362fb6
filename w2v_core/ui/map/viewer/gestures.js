// Mouse, touch and keyboard, turned into what they mean on a map.

const STILL = 6 // pixels that a click may slip
const HOLD_MS = 450
export const DOUBLE_MS = 350
const KEY_STEP = 60

/** Calls the methods of `map`: pan, zoom, hover, pick, doubleClick, loop, lasso and tool; and asks it `lassoing` and `takesWheel`. */
export function listenForGestures(canvas, map) {
  const fingers = new Map()
  let press, lastTap

  function place(event) {
    const box = canvas.getBoundingClientRect()
    return [event.clientX - box.left, event.clientY - box.top]
  }
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1])

  canvas.onpointerdown = (event) => {
    if (event.button) return
    canvas.setPointerCapture(event.pointerId)
    canvas.classList.add("pointed")
    fingers.set(event.pointerId, place(event))
    const own = (press = { start: place(event), moved: fingers.size > 1 })
    if (!own.moved && (event.shiftKey || map.lassoing())) own.loop = [own.start]
    setTimeout(() => press === own && !own.moved && map.loop((own.loop = [own.start])), HOLD_MS)
  }

  canvas.onpointermove = (event) => {
    const [was, now] = [fingers.get(event.pointerId), place(event)]
    if (!was) return map.hover(now)
    if (!press.moved && apart(now, press.start) < STILL) return
    press.moved = true
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1]
    fingers.set(event.pointerId, now)
    if (press.loop) return map.loop((press.loop = [...press.loop, now]))
    map.pan((now[0] - was[0]) / fingers.size, (now[1] - was[1]) / fingers.size)
    if (other)
      map.zoom(apart(now, other) / (apart(was, other) || 1), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2])
  }

  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!fingers.delete(event.pointerId) || fingers.size) return
    const { start, moved, loop } = press
    press = undefined
    map.loop(undefined)
    if (event.type === "pointercancel") return
    if (moved) return loop && map.lasso(loop)
    const again = lastTap && event.timeStamp - lastTap.time < DOUBLE_MS && apart(start, lastTap.start) < 4 * STILL
    lastTap = again ? undefined : { start, time: event.timeStamp }
    if (again) map.doubleClick(start)
    else map.pick(start, event.pointerType === "mouse" ? 8 : 18)
  }

  canvas.onpointerleave = () => map.hover(undefined)
  canvas.oncontextmenu = (event) => !press

  canvas.onwheel = (event) => {
    if (!event.ctrlKey && !map.takesWheel()) return
    event.preventDefault()
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1)
    map.zoom(Math.exp(-pixels * (event.ctrlKey && Math.abs(pixels) < 50 ? 0.01 : 0.003)), place(event)) // a pinch sets Ctrl
  }

  canvas.onkeydown = (event) => {
    const step = event.shiftKey ? KEY_STEP / 6 : KEY_STEP
    const move = { ArrowLeft: [step, 0], ArrowRight: [-step, 0], ArrowUp: [0, step], ArrowDown: [0, -step] }[event.key]
    const tool = { "+": "in", "=": "in", "-": "out", 0: "all", f: "full", l: "list", "/": "search", " ": "play" }[
      event.key.toLowerCase()
    ]
    if (event.ctrlKey || event.metaKey || event.altKey || !(move || tool || event.key === "Enter")) return
    event.preventDefault()
    canvas.classList.remove("pointed")
    if (move) map.pan(...move)
    else if (tool) map.tool(tool)
    else map.pick([canvas.clientWidth / 2, canvas.clientHeight / 2], Infinity)
  }
  canvas.onblur = () => canvas.classList.remove("pointed")
}

/** By counting the sides that a ray from the point crosses. */
export function isInside(loop, x, y) {
  let inside = false
  for (let at = 0, before = loop.length - 1; at < loop.length; before = at++) {
    const a = loop[at]
    const b = loop[before]
    if (a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1])) inside = !inside
  }
  return inside
}

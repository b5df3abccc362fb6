// The viewer of large maps: its state, and what each gesture does to it.

import { readAddress, writeAddress } from "./address.js"
import { Camera, calm, clamp, eased } from "./camera.js"
import { Choice } from "./choice.js"
import { download, forReport } from "./export.js"
import { DOUBLE_MS, isInside, listenForGestures } from "./gestures.js"
import { Sheet, lineOf } from "./labels.js"
import { HAZE_REACH, Painter } from "./paint.js"
import { aboutBox, refill } from "./panel.js"
import { hexOf, pictureOf } from "./picture.js"
import { Scene } from "./scene.js"
import { Timeline } from "./timeline.js"

const SETTLE_MS = 700
const NEAR_ENOUGH = 450 // points in view, after a search

class Viewer {
  places = new Map() // where each label that stands on a line last stood, so that in a replay it stays there

  constructor(root) {
    const [canvas, panel, input] = ["canvas", ".panel", ".search input"].map((name) => root.querySelector(name))
    Object.assign(this, { root, canvas, panel, input, painter: new Painter(canvas), ended: new AbortController() })
    this.choice = new Choice(this, panel)
    listenForGestures(canvas, this)
    for (const button of root.querySelectorAll("[data-tool]")) button.onclick = () => this.tool(button.dataset.tool)
    input.oninput = (event) => this.#typed(event)
    input.form.onsubmit = (event) => {
      event.preventDefault()
      if (matchMedia("(pointer: coarse)").matches) input.blur() // the keyboard would hide the answer
      this.choice.search(input.value.trim())
    }
    root.onkeydown = (event) => {
      event.stopPropagation() // or R and C would be Streamlit's shortcuts
      if (event.key === "Escape") this.panel.hidden ? this.#fullScreen(false) : this.choice.close()
    }
    const { signal } = this.ended
    addEventListener("popstate", () => location.pathname === this.path && this.#followAddress(), { signal })
    document.addEventListener("fullscreenchange", () => document.fullscreenElement || this.#fullScreen(false), {
      signal,
    })
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.redraw(), { signal })
    document.fonts.addEventListener("loadingdone", () => this.redraw(), { signal })
    new ResizeObserver(() => this.redraw()).observe(canvas)
  }

  /** With the first data, and with any later. The same map keeps its view, and its points glide to their new places. */
  update(data, send) {
    const [before, scene] = [this.scene, new Scene(data)]
    Object.assign(this, { scene, send, path: location.pathname })
    this.root.classList.add(scene.place)
    this.root.classList.toggle("replay", Boolean(scene.timeline))
    this.canvas.ariaLabel = `${scene.title}. The arrows move, plus and minus zoom, and Enter picks what is in the middle.`
    this.input.ariaLabel = scene.kind === "documents" ? "Find a title" : "Find a word"
    this.input.placeholder =
      this.input.ariaLabel + (scene.example && innerWidth > 700 ? `, such as ${scene.example}` : "")
    for (const button of this.root.querySelectorAll("[data-served]"))
      button.hidden = !scene.actions.files || scene.share < 1
    refill(this.root.querySelector(".about"), aboutBox(scene))
    if (before?.id !== scene.id || before.points.length !== scene.points.length) return this.#begin(before)
    if (!scene.timeline && !calm()) this.glide = { from: this.points.slice(), began: performance.now() }
    this.choice.refresh()
  }

  #begin(before) {
    const { scene } = this
    const box = Object.assign(this.root.querySelector(".timeline"), { hidden: !scene.timeline })
    this.timeline = scene.timeline && new Timeline(box, scene.timeline, () => this.redraw())
    this.points = scene.points.slice(0, 2 * scene.size)
    this.pixels = new Float32Array(2 * scene.size)
    Object.assign(this, { camera: new Camera(), glide: undefined, hovered: undefined })
    this.#frame()
    if (!before) return this.#followAddress()
    const sameKind = (before.kind === "documents") === (scene.kind === "documents")
    this.choice.set(sameKind ? (this.choice.wanted ?? "") : "", undefined, { fly: true })
  }

  #followAddress() {
    const { find, view } = readAddress()
    const [x, y, zoom] = view ?? [0, 0, 1]
    this.camera.flyTo(clamp(x, -1.3, 1.3), clamp(y, -1.3, 1.3), zoom)
    if (!this.picture) this.camera.fly(Infinity)
    this.choice.set(find, undefined, { fly: !view })
  }

  // Choosing.

  pick(place, reach) {
    const { label, row } = this.#at(place, reach)
    this.choice.remember()
    if (row === undefined && label) return this.zoom(2.4, place, { smoothly: true }) // a region's name
    if (row === undefined) return this.choice.close()
    this.#keepPanelFrom(this.pixels[2 * row])
    this.choice.search(this.scene.labels[row], row, { fly: false })
    const { click } = this.scene.actions
    if (click) this.unlessDouble = setTimeout(() => this.choice.ask(click, { rows: [row] }), DOUBLE_MS)
  }

  /** A double click only zooms, so what its first click did is undone. */
  doubleClick(place) {
    this.choice.undo()
    this.zoom(2.5, place, { smoothly: true })
  }

  #keepPanelFrom(x) {
    const across = x / this.canvas.clientWidth
    if (this.panel.hidden || Math.abs(across - 0.5) > 0.16) this.panel.classList.toggle("aside", across > 0.66)
  }

  lasso(loop) {
    this.#keepPanelFrom(Math.max(...loop.map(([x]) => x)))
    this.choice.listRows(
      this.picture.rows.filter((row) => isInside(loop, this.pixels[2 * row], this.pixels[2 * row + 1])),
    )
  }

  /** To the word, with as many of its neighbours as fit into a view that is still close. */
  flyToChosen() {
    const { camera, canvas, panel, scene } = this
    const spots = this.choice.marked.flatMap((row) =>
      row === undefined ? [] : [scene.points.subarray(2 * row, 2 * row + 2)],
    )
    if (!spots.length || this.timeline) return
    panel.classList.remove("aside")
    const [across, down] =
      panel.offsetLeft > canvas.clientWidth / 4
        ? [panel.offsetLeft, canvas.clientHeight]
        : [canvas.clientWidth, panel.offsetTop]
    const [[x, y], closest] = [spots[0], Math.max(1, Math.sqrt(scene.size / NEAR_ENOUGH))]
    const zooms = spots.map(
      (spot) =>
        0.4 *
        Math.min(across / camera.reach[0] / Math.abs(spot[0] - x), down / camera.reach[1] / Math.abs(spot[1] - y)),
    )
    camera.flyTo(x, y, Math.min(closest, ...zooms.filter((zoom) => zoom >= closest ** 0.45)), [
      across / 2,
      down / 2 + 15,
    ])
  }

  /** The label under a place, or else the nearest dot within reach. The keyboard reaches any dot, and no region. */
  #at([x, y], reach) {
    const under = (one) => x >= one.left && x <= one.right && y >= one.top && y <= one.bottom
    const label = this.picture?.labels.find((one) => under(one) && (one.row !== undefined || reach < Infinity))
    let row = label?.row
    for (const other of label ? [] : (this.picture?.rows ?? [])) {
      const apart = Math.hypot(this.pixels[2 * other] - x, this.pixels[2 * other + 1] - y)
      if (apart < reach) [row, reach] = [other, apart]
    }
    return { label, row }
  }

  #typed(event) {
    const suggested = this.scene.suggest(this.input.value, 8).map((row) => new Option("", this.scene.labels[row]))
    const picked = event.inputType === "insertReplacementText" || !event.inputType
    this.input.list.replaceChildren(...(picked ? [] : suggested))
    if (picked) this.choice.search(this.input.value)
  }

  // The view.

  pan(right, down) {
    this.camera.pan(right, down)
    this.#moved()
  }

  zoom(factor, place, { smoothly = false } = {}) {
    const { camera } = this
    clearTimeout(this.unlessDouble)
    const from = { x: camera.x, y: camera.y, zoom: camera.zoom }
    camera.fly(smoothly ? Infinity : performance.now()) // quick presses add up
    camera.zoomBy(factor, place)
    if (smoothly) {
      const { x, y, zoom } = camera
      Object.assign(camera, from).flyTo(x, y, zoom, undefined, 350)
    }
    this.#moved()
  }

  hover(place) {
    const { label, row } = place ? this.#at(place, 8) : {}
    this.canvas.style.cursor = label || row !== undefined ? "pointer" : this.lassoing() ? "crosshair" : "grab"
    if (row !== this.hovered) this.redraw()
    this.hovered = row
  }

  loop(points) {
    this.drawnLoop = points
    this.redraw()
  }

  lassoing() {
    return this.root.querySelector("[data-tool=lasso]").ariaPressed === "true"
  }

  takesWheel() {
    return this.scene.place !== "inline" || this.canvas.matches(".full *, :focus")
  }

  tool(name) {
    this.root.querySelector("details").open = false
    if (name === "in" || name === "out") this.zoom(name === "in" ? 2 : 0.5, undefined, { smoothly: true })
    if (name === "all") this.camera.flyTo(0, 0, 1)
    if (name === "lasso") this.root.querySelector("[data-tool=lasso]").ariaPressed = !this.lassoing()
    if (name === "list") this.choice.listRows(this.picture.rows, "in view")
    if (name === "search") this.input.select()
    if (name === "play") this.timeline?.box.querySelector("button").click()
    if (name === "full") this.#fullScreen(!this.root.matches(".full"))
    if (name === "svg" || name === "png") download(this.scene, this.#picture([]), name)
    if (name === "pin")
      forReport(this.scene, this.#picture([])).then((png) =>
        this.choice.ask(name, { words: [png, location.hash.slice(1)] }),
      )
    if (name === "html" || name === "csv") this.choice.ask(name)
    this.redraw()
  }

  /** The whole document goes full screen, so that Streamlit's dialogs still show. A phone may refuse; the map still fills it. */
  #fullScreen(on) {
    this.root.querySelector("[data-tool=full]").ariaPressed = this.root.classList.toggle("full", on)
    if (on) document.documentElement.requestFullscreen?.().catch(() => {})
    else if (document.fullscreenElement) document.exitFullscreen()
  }

  #moved() {
    this.hovered = undefined
    this.choice.fly = false
    this.redraw()
  }

  // Drawing.

  redraw() {
    this.request ??= requestAnimationFrame(() => this.#draw(performance.now()))
  }

  #draw(now) {
    this.request = undefined
    if (!this.canvas.clientWidth) return
    const moving = [this.camera.fly(now), this.#glide(now), this.timeline?.advance(now)].some(Boolean)
    this.timeline?.place(this.scene.points, this.points)
    this.root.classList.toggle("zoomed", this.camera.zoom > 1.3)
    this.choice.show()
    this.#frame()
    this.camera.project(this.points, this.pixels)
    this.picture = this.#picture([...this.root.querySelectorAll(".solid")].filter((box) => box.offsetWidth))
    this.painter.paint(this.scene, { ...this.picture, loop: this.drawnLoop, hovered: this.#tip() })
    clearTimeout(this.resting)
    if (moving) this.redraw()
    else
      this.resting = setTimeout(
        () => location.pathname === this.path && writeAddress(this.choice.wanted, this.camera, false),
        200,
      )
  }

  #glide(now) {
    if (this.timeline) return false
    const { from, began } = this.glide ?? {}
    const share = from ? eased((now - began) / SETTLE_MS) : 1
    if (share === 1) this.points.set(this.scene.points)
    else this.scene.points.forEach((to, at) => (this.points[at] = from[at] + (to - from[at]) * share))
    return share < 1
  }

  /** The whole map keeps clear of a tall legend, a timeline, and a list that is open from the start; a small one, of all. */
  #frame() {
    const { clientWidth: width, clientHeight: height } = this.canvas
    const box = { left: 10, top: width > 700 ? 14 : 50, right: width - 10, bottom: height - (width > 700 ? 14 : 50) }
    const about = this.root.querySelector(".about")
    if (this.scene.legend && width > 700)
      box.left = about.offsetWidth * clamp((2.5 * about.offsetHeight) / height - 0.5, 0.05, 0.8)
    if (!this.scene.regions.length && this.scene.share === 1 && width > 700)
      Object.assign(box, { left: about.offsetWidth + 40, top: 80, right: width - 70, bottom: height - 30 })
    if (this.scene.legend && width <= 700) box.bottom -= 90
    if (this.timeline) Object.assign(box, { top: box.top + 26, bottom: this.timeline.box.offsetTop - 12 })
    if (this.timeline || this.scene.place === "inline") {
      this.panel.classList.remove("aside")
      if (width > 700) box.right -= 19.5 * parseFloat(getComputedStyle(this.root).fontSize)
      else box.bottom -= 0.24 * height
    }
    this.camera.frame(box)
  }

  #picture(covering) {
    const { color, backgroundColor } = getComputedStyle(this.root)
    const [ink, paper] = [color, backgroundColor].map((rgb) => hexOf(rgb.match(/[\d.]+/g).slice(0, 3)))
    const covered = covering.map(({ offsetLeft: left, offsetTop: top, offsetWidth, offsetHeight }) => ({
      left,
      top,
      right: left + offsetWidth,
      bottom: top + offsetHeight,
    }))
    const { scene, pixels, places, camera, timeline } = this
    if (!timeline?.playing) places.clear()
    const view = {
      width: this.canvas.clientWidth,
      height: this.canvas.clientHeight,
      zoom: camera.zoom,
      marked: this.choice.marked,
    }
    camera.project([-HAZE_REACH, HAZE_REACH, HAZE_REACH, -HAZE_REACH], (view.corners = []))
    if (timeline) {
      view.played = timeline.time / timeline.last
      camera.project(scene.points.subarray(-pixels.length), (view.finalPixels = new Float32Array(pixels.length)))
    }
    return pictureOf(scene, { ...view, ink, paper, covered, pixels, places, lassoed: this.choice.lassoed })
  }

  /** The label of what the mouse is over. It lies on top of the others. */
  #tip() {
    const { width, height, ink, paper } = this.picture
    if (this.hovered === undefined || this.picture.marked.includes(this.hovered)) return undefined
    const [sheet, [x, y]] = [new Sheet(width, height), this.pixels.subarray(2 * this.hovered)]
    const ring = { x, y, radius: 5, colour: ink }
    sheet.callOut(
      { lines: [lineOf(this.scene.labels[this.hovered], 16, 600, paper)], fill: ink, padding: 4, ring },
      x,
      y,
    )
    return sheet.labels[0]
  }
}

export default function mount({ data, parentElement, setTriggerValue }) {
  const root = parentElement.querySelector(".viewer")
  const viewer = (root.viewer ??= new Viewer(root))
  viewer.update(JSON.parse(new TextDecoder().decode(data)), setTriggerValue)
  return () => {
    viewer.ended.abort()
    viewer.path = undefined
    if (document.fullscreenElement) document.exitFullscreen()
  }
}

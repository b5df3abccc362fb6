// What is chosen on the map, a word or a lasso's worth, and the panel and the URL that show it.

import { writeAddress } from "./address.js"
import { chosenPanel, lassoPanel, refill } from "./panel.js"

export class Choice {
  wanted // the text that was asked for: "" for the map's own example, undefined for nothing
  found // what the scene knows of it
  lassoed // a set of rows

  constructor(viewer, panel) {
    Object.assign(this, { viewer, panel })
  }

  /** The chosen row and then its neighbours'. One that is not on the map is undefined. */
  get marked() {
    return this.found?.label === undefined ? [] : [this.found.row, ...(this.list ?? []).map((one) => one.row)]
  }

  // A user's steps, which Back undoes.

  search(text, row, { fly = true } = {}) {
    writeAddress(this.wanted, this.viewer.camera, false)
    writeAddress(text, this.viewer.camera, true)
    this.set(text, row, { fly })
  }

  close() {
    const focused = this.panel.contains(this.panel.getRootNode().activeElement)
    this.search(undefined)
    if (focused) this.viewer.canvas.focus({ preventScroll: true })
  }

  remember() {
    this.before = [this.wanted, this.row]
  }

  undo() {
    this.set(...this.before, { fly: false })
  }

  listRows(rows, where = "in the lasso") {
    this.search(undefined)
    Object.assign(this, { lassoed: new Set(rows), where })
    this.refresh()
  }

  ask(name, details) {
    this.viewer.send("request", { id: this.viewer.scene.id, find: this.wanted ?? "", name, ...details })
  }

  set(text, row, { fly }) {
    if (this.wanted !== text) this.viewer.input.value = text ?? ""
    Object.assign(this, { wanted: text, row, fly, lassoed: undefined, asked: false })
    this.refresh()
  }

  /** Also with each new scene: what the last could not answer went to the server, or was waiting for the layout. */
  refresh() {
    const { viewer, wanted } = this
    const { scene } = viewer
    const row = wanted === undefined ? undefined : (this.row ?? scene.find(wanted || (scene.opening ?? "")))
    this.found = wanted === undefined ? undefined : scene.about(wanted, row)
    if (this.found && wanted && this.row === undefined) this.found.suggestions ??= scene.othersLike(wanted, row)
    const unanswered = !this.found && (wanted || (wanted === "" && scene.timeline))
    if (unanswered && !scene.actions.find) this.found = { note: `"${wanted}" is not on this map.` }
    else if (unanswered && !this.asked) this.ask("find")
    this.asked = unanswered && scene.actions.find
    this.list = null
    this.show()
    if (this.lassoed) this.#fill(lassoPanel(scene, [...this.lassoed], this.where, this))
    if (this.fly && wanted && this.found) viewer.flyToChosen()
    this.fly &&= !this.found || scene.share < 1
    viewer.redraw()
  }

  /** In a replay, the list of the moment. */
  show() {
    const list = this.found?.lists?.[Math.round(this.viewer.timeline?.time ?? 0)]
    if (list === this.list || this.lassoed) return
    this.list = list
    this.#fill(this.found ? chosenPanel(this.viewer.scene, this.found, list, this) : [])
  }

  #fill(children) {
    this.panel.hidden = !children.length
    refill(this.panel, children)
  }
}

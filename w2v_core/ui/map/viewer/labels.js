// Which labels are drawn, and where. Each takes the first place that is free, so none overlaps another.

const CELL = 3 // pixels
const RINGS = [1, 1.8, 2.7, 3.7, 5, 6.5, 8.5, 11, 14, 18] // in heights of a label
const TURNS = [0, 6, 3, 9, 1, 7, 5, 11, 2, 8, 4, 10] // as on a clock
const LONGEST = 42 // characters

export const FONT = '"Source Sans", Helvetica, Arial, sans-serif' // Streamlit's, where it is loaded
export const fontOf = (line) => `${line.weight} ${line.size}px ${FONT}`

const ruler = new OffscreenCanvas(1, 1).getContext("2d")
const widths = new Map()
document.fonts.addEventListener("loadingdone", () => widths.clear())

/** One line of a label. */
export function lineOf(text, size, weight, colour) {
  if (text.length > LONGEST) text = `${[...text].slice(0, LONGEST - 1).join("")}…`
  const line = { text, size: Math.round(size), weight, colour }
  const key = `${weight} ${line.size} ${text}`
  if (!widths.has(key)) {
    ruler.font = fontOf(line)
    widths.set(key, ruler.measureText(text).width)
  }
  line.width = widths.get(key)
  line.height = 1.1 * line.size
  return line
}

export class Sheet {
  labels = []

  constructor(width, height) {
    this.columns = Math.ceil(width / CELL)
    this.rows = Math.ceil(height / CELL)
    this.taken = new Uint8Array(this.columns * this.rows)
  }

  isTaken(x, y) {
    return this.taken[((y / CELL) | 0) * this.columns + ((x / CELL) | 0)] !== 0
  }

  /** Keeps labels out of a box, and so far from it. */
  cover({ left, top, right, bottom }, margin = 0) {
    const [first, last] = [
      Math.max(0, ((left - margin) / CELL) | 0),
      Math.min(this.columns, Math.ceil((right + margin) / CELL)),
    ]
    for (let row = Math.max(0, ((top - margin) / CELL) | 0); row < (bottom + margin) / CELL && row < this.rows; row++)
      if (first < last) this.taken.fill(1, row * this.columns + first, row * this.columns + last)
  }

  /** Centres the `lines` of a label on the first free one of these places, and returns the place's number; or -1. */
  place(label, places, margin) {
    const width =
      Math.max(...label.lines.map((line) => line.width)) + 2 * (label.padding ?? (label.lines.length > 1 ? 7 : 1))
    const height = label.lines.reduce((sum, line) => sum + line.height, label.padding ?? 0)
    return places(width, height).findIndex(([x, y]) => {
      const box = { left: x - width / 2, top: y - height / 2, right: x + width / 2, bottom: y + height / 2 }
      if (!this.#isFree(box)) return false
      this.cover(box, margin)
      return this.labels.push({ ...label, ...box, x, y })
    })
  }

  /** As near to its dot as it can be, and where it last was if that is still free. Returns the place's number. */
  callOut(label, x, y, before) {
    const places = (width, height) => {
      const all = RINGS.flatMap((ring) =>
        TURNS.map((turn) => {
          const [across, up] = [Math.sin((turn * Math.PI) / 6), Math.cos((turn * Math.PI) / 6)]
          return [x + across * (ring * height + (width - height) / 2), y - up * ring * height]
        }),
      )
      return [all[before] ?? all[0], ...all]
    }
    const place = this.place({ ...label, from: [x, y] }, places, 1)
    return place ? place - 1 : before
  }

  #isFree({ left, top, right, bottom }) {
    const [first, last, end] = [Math.floor(left / CELL), Math.ceil(right / CELL), Math.ceil(bottom / CELL)]
    if (first < 0 || top < 0 || last > this.columns || end > this.rows) return false
    for (let row = (top / CELL) | 0; row < end; row++)
      for (let at = row * this.columns + first; at < row * this.columns + last; at++) if (this.taken[at]) return false
    return true
  }
}

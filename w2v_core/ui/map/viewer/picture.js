// What one frame holds: dots, rings and labels, in pixels. The canvas and the SVG both draw this.

import { clamp } from "./camera.js"
import { Sheet, lineOf } from "./labels.js"

const CHOSEN = "#c44e00"
const NEAR = "#f5b731"
const REGIONS_IN_VIEW = 42
const FEW = 60 // points in view, all of which get a label
const SMALL_MAP = 1500 // points; a larger one has only its regions' names until it is zoomed

export const channels = (hex) => [1, 3, 5, 7].map((at) => parseInt(hex.slice(at, at + 2) || "ff", 16))
export const hexOf = (values) => `#${values.map((value) => Math.round(value).toString(16).padStart(2, "0")).join("")}`
const mixed = (a, b, share) => hexOf([0, 1, 2].map((at) => channels(a)[at] * (1 - share) + channels(b)[at] * share))

/**
 * The `view` has the canvas's size, the `pixels` of all points, the `zoom`, the theme's `ink` and `paper`, the boxes that
 * are `covered`, the rows that are `marked` (the chosen one first) or `lassoed`, and in a replay how far it has `played`.
 */
export function pictureOf(scene, view) {
  const { width, height, pixels } = view
  const inView = (row) =>
    pixels[2 * row] >= 0 && pixels[2 * row] < width && pixels[2 * row + 1] >= 0 && pixels[2 * row + 1] < height
  const scale = clamp(Math.sqrt(width * height) / 850, 0.9, 1.5)
  const crowd = (scene.timeline ? 2.5 * scene.size : scene.size) / view.zoom ** 1.5
  const picture = {
    ...view,
    rows: scene.shown.filter(inView),
    radius: clamp(0.24 * Math.sqrt((width * height) / crowd), 0.7, 4.2 * scale),
    opacity: view.marked.length && view.zoom > 1.3 ? 0.55 : 0.8,
    haze: scene.legend || !scene.regions.length || scene.timeline ? 0 : clamp(1.5 - view.zoom / 3, 0, 1),
    rings: [],
  }
  const sheet = new Sheet(width, height)
  for (const box of view.covered) sheet.cover(box, 2)
  labelMarked(scene, picture, sheet, scale)
  labelRegions(scene, picture, sheet, scale)
  if (scene.cast) labelCast(scene, picture, sheet, scale)
  if (!scene.cast || view.zoom > 1.5) labelPoints(scene, picture, sheet, scale)
  return { ...picture, labels: sheet.labels }
}

/** A neighbour that is out of view, or under the panel, gets its label at the edge, with an arrow. */
function labelMarked(scene, picture, sheet, scale) {
  const { marked, pixels, width, height, covered, places } = picture
  const at = (row) => [pixels[2 * row], pixels[2 * row + 1]]
  const chosen = marked[0] === undefined ? undefined : at(marked[0])
  const within = (box, x, y) => x >= box.left && x < box.right && y >= box.top && y < box.bottom
  const seen = ([x, y]) =>
    within({ left: 0, top: 0, right: width, bottom: height }, x, y) && !covered.some((box) => within(box, x, y))
  const ranked = marked.map((row, rank) => ({ row, rank })).filter(({ row }) => row !== undefined)
  for (const { row, rank } of ranked) {
    const [[x, y], radius] = [at(row), (rank ? 4.5 : 6.5) * scale]
    picture.rings.unshift({ x, y, radius, colour: rank ? NEAR : CHOSEN, rim: picture.ink, from: chosen })
    sheet.cover({ left: x, right: x, top: y, bottom: y }, radius - 1)
  }
  const origin = chosen ?? [width / 3, height / 3]
  for (const { row, rank } of ranked) {
    let [place, text] = [at(row), scene.labels[row]]
    if (!seen(place)) {
      if (!seen(origin)) continue
      const turn = Math.atan2(place[1] - origin[1], place[0] - origin[0])
      const along = (far) => [origin[0] + far * Math.cos(turn), origin[1] + far * Math.sin(turn)]
      let far = 0
      while (seen(along(far + 4))) far += 4
      place = along(far)
      text += ` ${"→↘↓↙←↖↑↗".at(Math.round((4 * turn) / Math.PI))}\ufe0e`
    }
    const line = lineOf(text, (rank ? 17 : 22) * scale, rank ? 600 : 700, rank ? "#1c1c1c" : "#ffffff")
    const label = { row, kind: "marked", lines: [line], fill: rank ? NEAR : CHOSEN, padding: 4 }
    places.set(row, sheet.callOut(label, ...place, places.get(row)))
  }
}

/** Of the finest level that has few enough in view. In a replay they appear as the words arrive. */
function labelRegions(
  scene,
  { pixels, zoom, ink, played = 1, marked, width, height, finalPixels = pixels },
  sheet,
  scale,
) {
  const room = (Math.min(REGIONS_IN_VIEW, (width * height) / 14_000) * zoom ** 2) / 1.15
  const counts = [0, 1, 2].map((level) => scene.regions.filter((region) => region.level === level).length)
  const level = Math.max(
    0,
    counts.findLastIndex((count) => count && count <= room && zoom > 1.3),
  )
  const opacity = clamp(4 * played - 2.2, 0, marked.length && zoom > 1.3 ? 0.8 : 1)
  if (!opacity || zoom ** 2 > 0.6 * counts[level] + 3) return
  for (const { words, anchor, colour } of scene.regions.filter((region) => region.level === level)) {
    const [x, y, tint] = [finalPixels[2 * anchor], finalPixels[2 * anchor + 1], mixed(colour ?? ink, ink, 0.45)]
    const lines = [lineOf(words[0], 23 * scale, 700, tint)]
    if (words.length > 1) lines.push(lineOf(words.slice(1).join(", "), 15 * scale, 500, mixed(tint, ink, 0.5)))
    const places = (across, down) =>
      [0, -0.4, 0.4, -0.8, 0.8].flatMap((dy) => [0, -0.3, 0.3].map((dx) => [x + dx * across, y + dy * down]))
    const label = { kind: "region", opacity }
    const placed = [lines, lines.slice(0, 1)].some((lines) => sheet.place({ ...label, lines }, places, 2) >= 0)
    const roomy = scene.timeline && counts[level] <= room && zoom === 1
    if (!placed && roomy) sheet.callOut({ ...label, lines: lines.slice(0, 1) }, x, y)
  }
}

/** A replay's labels travel with their words, and stand back on lines where those crowd. */
function labelCast(scene, { pixels, ink, marked, width, height, places, rings }, sheet, scale) {
  for (const row of castOf(scene, width, height).filter((row) => !marked.includes(row))) {
    const [x, y, colour] = [pixels[2 * row], pixels[2 * row + 1], scene.palette[scene.colours[row]]]
    if (x < 0 || x > width || y < 0 || y > height) continue
    rings.unshift({ x, y, radius: 4 * scale, colour })
    const label = { row, kind: "word", lines: [lineOf(scene.labels[row], 16 * scale, 500, ink)] }
    places.set(row, sheet.callOut(label, x, y, places.get(row)))
  }
}

const castOf = (scene, width, height) => scene.cast.slice(0, Math.min(28, (width * height) / 24_000))

/** The earlier rows choose first. The more points are in view, the more room is left around each label. */
function labelPoints(scene, { rows, pixels, zoom, ink, paper, radius, marked }, sheet, scale) {
  if (scene.regions.length && scene.size > SMALL_MAP && zoom < 1.4) return
  const labelled = new Set(sheet.labels.map((label) => label.row))
  const margin = clamp(Math.sqrt(rows.length) / 3 - 5, 1, 30) * scale
  const [size, colour] = [(rows.length > 300 ? 15 : 16.5) * scale, mixed(ink, paper, marked.length ? 0.25 : 0.05)]
  const sides = rows.length > 1500 ? [-1] : [-1, 1]
  const labelOf = (row) => ({ row, kind: "word", lines: [lineOf(scene.labels[row], size, 400, colour)] })
  for (const row of rows) {
    if (labelled.has(row)) continue
    const [x, y] = [pixels[2 * row], pixels[2 * row + 1]]
    const places = sides.map((side) => [x, y + side * (radius + 0.6 * size)])
    if (rows.length <= FEW) sheet.callOut(labelOf(row), x, y)
    else if (!places.every(([x, y]) => sheet.isTaken(x, y))) sheet.place(labelOf(row), () => places, margin)
  }
}

/** Each line of a label with the height of its middle. */
export function* linesOf(label) {
  let top = label.top + (label.padding ?? 0) / 2
  for (const line of label.lines) yield [line, (top += line.height) - line.height / 2]
}

/** Where the line from a label's dot meets it. Undefined if they are too close to need one. */
export function leaderOf({ from, left, right, top, bottom }) {
  const end = from && [clamp(from[0], left, right), clamp(from[1], top, bottom)]
  return end && Math.hypot(end[0] - from[0], end[1] - from[1]) > 12 ? [...from, ...end] : undefined
}

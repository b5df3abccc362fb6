// A picture on the canvas. Dots are written straight into its pixels: without a graphics card that is the quickest way.

import { fontOf } from "./labels.js"
import { channels, leaderOf, linesOf } from "./picture.js"

const HAZE_SIZE = 256
export const HAZE_REACH = 1.2

/** Frequent words are larger, and in a lasso the rest are faint. Calls `draw(x, y, radius, colour's number, opacity)`. */
export function eachDot(scene, { rows, pixels, radius, opacity, lassoed }, draw) {
  for (let at = rows.length - 1; at >= 0; at--) {
    const row = rows[at]
    const grown = scene.kind === "documents" ? 1 : 0.85 + 0.9 / (1 + (30 * row) / scene.size)
    draw(
      pixels[2 * row],
      pixels[2 * row + 1],
      radius * grown,
      scene.colours[row],
      lassoed && !lassoed.has(row) ? 0.15 : opacity,
    )
  }
}

function hazeOf({ shown, points, palette, colours }) {
  const context = new OffscreenCanvas(HAZE_SIZE, HAZE_SIZE).getContext("2d")
  const step = Math.ceil(shown.length / 3000)
  context.globalAlpha = 0.07
  for (let at = 0; at < shown.length; at += step) {
    const [x, y] = [points[2 * shown[at]], -points[2 * shown[at] + 1]].map(
      (place) => ((place / HAZE_REACH + 1) * HAZE_SIZE) / 2,
    )
    Object.assign(context, { fillStyle: palette[colours[shown[at]]] }).beginPath()
    context.arc(x, y, HAZE_SIZE / 60, 0, 2 * Math.PI)
    context.fill()
  }
  const soft = Object.assign(new OffscreenCanvas(HAZE_SIZE, HAZE_SIZE).getContext("2d"), {
    filter: `blur(${HAZE_SIZE / 110}px)`,
  })
  soft.drawImage(context.canvas, 0, 0)
  return soft.canvas
}

export class Painter {
  constructor(canvas) {
    this.canvas = canvas
    this.context = canvas.getContext("2d", { alpha: false })
  }

  paint(scene, picture) {
    const { canvas, context } = this
    const density = Math.min(2, devicePixelRatio)
    const [width, height] = [Math.round(picture.width * density), Math.round(picture.height * density)]
    if (this.image?.width !== width || this.image.height !== height) {
      Object.assign(canvas, { width, height })
      this.image = context.createImageData(width, height)
    }
    this.#dots(scene, picture, density)
    context.putImageData(this.image, 0, 0)
    context.setTransform(density, 0, 0, density, 0, 0)
    if (picture.haze) this.#haze(scene, picture)
    Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" })
    for (const { from, x, y, colour } of picture.rings) if (from) this.#line([from, [x, y]], colour, 1.5)
    for (const leader of picture.labels.map(leaderOf))
      if (leader) this.#line([leader.slice(0, 2), leader.slice(2)], `${picture.ink}80`, 1)
    for (const ring of picture.rings) this.#ring(ring, picture.paper)
    for (const label of picture.labels) this.#label(label, picture.paper)
    if (picture.hovered) this.#ring(picture.hovered.ring, picture.paper)
    if (picture.hovered) this.#label(picture.hovered, picture.paper)
    if (picture.loop) this.#line([...picture.loop, picture.loop[0]], picture.ink, 2)
    if (picture.loop)
      this.#ring({ x: picture.loop[0][0], y: picture.loop[0][1], radius: 7, colour: picture.ink }, picture.paper)
  }

  #dots(scene, picture, density) {
    const { data, width, height } = this.image
    const palette = scene.palette.map(channels)
    new Uint32Array(data.buffer).fill(new Uint32Array(Uint8Array.from(channels(picture.paper)).buffer)[0])
    const bytes = new Uint8Array(data.buffer)
    eachDot(scene, picture, (x, y, radius, colour, opacity) => {
      const rgba = palette[colour]
      const reach = radius * density + 0.5
      const strength = (opacity * rgba[3]) / 255
      x = x * density - 0.5
      y = y * density - 0.5
      const left = Math.max(0, Math.ceil(x - reach))
      const right = Math.min(width - 1, x + reach)
      for (let row = Math.max(0, Math.ceil(y - reach)); row <= y + reach && row < height; row++) {
        for (let column = left; column <= right; column++) {
          const inside = reach - Math.sqrt((column - x) * (column - x) + (row - y) * (row - y))
          if (inside <= 0) continue
          const share = (inside < 1 ? inside : 1) * strength
          const at = 4 * (row * width + column)
          bytes[at] += (rgba[0] - bytes[at]) * share + 0.5
          bytes[at + 1] += (rgba[1] - bytes[at + 1]) * share + 0.5
          bytes[at + 2] += (rgba[2] - bytes[at + 2]) * share + 0.5
        }
      }
    })
  }

  /** A soft wash of the regions' colours: a tiny picture of the whole map, stretched over it. */
  #haze(scene, { haze, corners }) {
    this.context.globalAlpha = 0.3 * haze
    this.context.drawImage(
      (scene.haze ??= hazeOf(scene)),
      corners[0],
      corners[1],
      corners[2] - corners[0],
      corners[3] - corners[1],
    )
    this.context.globalAlpha = 1
  }

  #line(points, strokeStyle, lineWidth) {
    Object.assign(this.context, { strokeStyle, lineWidth }).beginPath()
    for (const point of points) this.context.lineTo(...point)
    this.context.stroke()
  }

  #ring({ x, y, radius, colour, rim }, paper) {
    Object.assign(this.context, { fillStyle: colour, strokeStyle: rim ?? paper, lineWidth: 1.5 }).beginPath()
    this.context.arc(x, y, radius, 0, 2 * Math.PI)
    this.context.fill()
    this.context.stroke()
  }

  #label(label, paper) {
    const { context } = this
    context.globalAlpha = label.opacity ?? 1
    if (label.fill) {
      Object.assign(context, { fillStyle: label.fill }).beginPath()
      context.roundRect(label.left, label.top, label.right - label.left, label.bottom - label.top, 4)
      context.fill()
    }
    for (const [line, y] of linesOf(label)) {
      Object.assign(context, {
        font: fontOf(line),
        fillStyle: line.colour,
        strokeStyle: paper,
        lineWidth: 0.28 * line.size,
      })
      if (!label.fill) context.strokeText(line.text, label.x, y)
      context.fillText(line.text, label.x, y)
    }
    context.globalAlpha = 1
  }
}

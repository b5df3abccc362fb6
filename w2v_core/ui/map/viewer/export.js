// A picture as a file: SVG, or that SVG as a PNG fit for print.

import { FONT, lineOf } from "./labels.js"
import { eachDot } from "./paint.js"
import { channels, leaderOf, linesOf } from "./picture.js"

const [PRINT_WIDTH, REPORT_WIDTH] = [3600, 2000]
const ROW = 22 // pixels, under the map

function shape(parent, name, attributes, text) {
  const element = parent.appendChild(document.createElementNS(parent.namespaceURI, name))
  for (const [key, value] of Object.entries(attributes))
    element.setAttribute(key, typeof value === "number" ? +value.toFixed(2) : value)
  if (text) element.textContent = text.replace(/[\0-\x08\v\f\x0e-\x1f\ufffe\uffff]|\p{Surrogate}/gu, "\ufffd") // XML can't hold these
  return element
}

const fitted = (textLength) => ({ textLength, lengthAdjust: "spacingAndGlyphs" }) // in whatever font the reader has
const filled = (hex, opacity = 1) => ({ fill: hex.slice(0, 7), "fill-opacity": (opacity * channels(hex)[3]) / 255 })

function svgOf(scene, picture) {
  const { width, height, paper, ink } = picture
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg")
  shape(svg, "rect", { width: "100%", height: "100%", fill: paper })
  const map = shape(svg, "svg", { width, height, "text-anchor": "middle", "stroke-linejoin": "round" })
  eachDot(scene, picture, (cx, cy, r, colour, opacity) =>
    shape(map, "circle", { cx, cy, r, ...filled(scene.palette[colour], opacity) }),
  )
  const line = ([x1, y1, x2, y2], stroke, thickness) =>
    shape(map, "line", { x1, y1, x2, y2, stroke, "stroke-width": thickness })
  for (const { from, x, y, colour } of picture.rings) if (from) line([...from, x, y], colour, 1.5)
  for (const leader of picture.labels.map(leaderOf)) if (leader) line(leader, ink, 0.5)
  for (const { x, y, radius, colour, rim } of picture.rings)
    shape(map, "circle", { cx: x, cy: y, r: radius, fill: colour, stroke: rim ?? paper })
  for (const label of picture.labels) {
    const group = shape(map, "g", { class: label.kind, opacity: label.opacity ?? 1 })
    const { left: x, top: y, fill } = label
    if (fill) shape(group, "rect", { x, y, width: label.right - x, height: label.bottom - y, rx: 4, fill })
    for (const [{ text, size, weight, colour, width }, middle] of linesOf(label)) {
      const halo = fill ? {} : { stroke: paper, "stroke-width": 0.28 * size, "paint-order": "stroke" }
      shape(
        group,
        "text",
        {
          x: label.x,
          y: middle + 0.33 * size,
          "font-size": size,
          "font-weight": weight,
          fill: colour,
          ...halo,
          ...fitted(width),
        },
        text,
      )
    }
  }
  const whole =
    height + footer(shape(svg, "g", { transform: `translate(0 ${height})`, fill: ink, "font-size": 14 }), scene, width)
  for (const [name, value] of Object.entries({
    width,
    height: whole,
    viewBox: `0 0 ${width} ${whole}`,
    "font-family": FONT,
  }))
    svg.setAttribute(name, value)
  return svg
}

/** The title and the legend, flowing from row to row. Returns its height. */
function footer(group, { title, caption, method, legend }, width) {
  let [x, y] = [10, ROW]
  function room(needed) {
    if (x > 10 && x + needed > width - 10) [x, y] = [10, y + ROW]
    return (x += needed) - needed
  }
  function write(text, weight = 400) {
    for (const word of text.split(" ")) {
      const line = lineOf(word, 14, weight)
      shape(group, "text", { x: room(line.width + 4), y, "font-weight": weight, ...fitted(line.width) }, line.text)
    }
    x += 8
  }
  write(`${title}.`, 700)
  write(`${caption} ${method}`)
  if (legend) {
    ;[x, y] = [10, y + ROW]
    write(`${legend.title}:`, 700)
    write(legend.ends?.[0] ?? "")
    for (const fill of legend.ramp ?? [])
      shape(group, "rect", { x: room(20) - 6, y: y - 10, width: 20, height: 10, fill })
    write(legend.ends?.[1] ?? "")
    for (const [name, colour] of legend.keys) {
      x = room(lineOf(name, 14, 400).width + 20)
      shape(group, "circle", { cx: room(14) + 5, cy: y - 5, r: 5, ...filled(colour) })
      write(name)
    }
  }
  return y + 10
}

function linkTo(blob) {
  const url = URL.createObjectURL(blob)
  setTimeout(() => URL.revokeObjectURL(url), 60_000)
  return url
}

const svgFile = (scene, picture) =>
  new Blob([new XMLSerializer().serializeToString(svgOf(scene, picture))], { type: "image/svg+xml" })

async function canvasOf(scene, picture, pixels) {
  const image = Object.assign(new Image(), { src: linkTo(svgFile(scene, picture)) })
  await image.decode()
  const scale = pixels / Math.max(image.width, image.height)
  const [width, height] = [Math.round(image.width * scale), Math.round(image.height * scale)]
  const canvas = Object.assign(document.createElement("canvas"), { width, height })
  canvas.getContext("2d").drawImage(image, 0, 0, width, height)
  return canvas
}

/** A PNG, in base64. */
export async function forReport(scene, picture) {
  return (await canvasOf(scene, picture, REPORT_WIDTH)).toDataURL().split(",")[1]
}

export async function download(scene, picture, format) {
  const canvas = format === "png" && (await canvasOf(scene, picture, PRINT_WIDTH))
  const file = canvas ? await new Promise((done) => canvas.toBlob(done)) : svgFile(scene, picture)
  Object.assign(document.createElement("a"), { href: linkTo(file), download: `${scene.file}.${format}` }).click()
}

// Which part of the map is in view. The whole map runs from -1 to 1, and fills the frame at a zoom of 1.

const MOST_STRETCH = 2.1
const MOST_ZOOM = 3000
const FLIGHT_MS = 900

export const clamp = (value, low, high) => Math.min(high, Math.max(low, value))
export const eased = (share) => (1 - Math.cos(Math.PI * clamp(share, 0, 1))) / 2
export const calm = () => matchMedia("(prefers-reduced-motion: reduce)").matches

export class Camera {
  x = 0
  y = 0
  zoom = 1

  /** The whole map is fitted into this box of the canvas. */
  frame({ left, top, right, bottom }) {
    const [across, down] = [Math.max(1, right - left) / 2, Math.max(1, bottom - top) / 2]
    this.middle = [left + across, top + down]
    this.reach = [Math.min(across, MOST_STRETCH * down), Math.min(down, MOST_STRETCH * across)]
  }

  /** Fills `pixels`, x and y in turn. */
  project(points, pixels) {
    const [across, down] = [this.reach[0] * this.zoom, -this.reach[1] * this.zoom]
    const [left, top] = [this.middle[0] - this.x * across, this.middle[1] - this.y * down]
    for (let at = 0; at < points.length; at += 2) {
      pixels[at] = left + points[at] * across
      pixels[at + 1] = top + points[at + 1] * down
    }
  }

  pan(right, down) {
    this.flight = undefined
    this.x = clamp(this.x - right / this.reach[0] / this.zoom, -1.3, 1.3)
    this.y = clamp(this.y + down / this.reach[1] / this.zoom, -1.3, 1.3)
  }

  /** What is under that pixel stays there. */
  zoomBy(factor, [x, y] = this.middle) {
    const grown = clamp(this.zoom * factor, 0.7, MOST_ZOOM) / this.zoom
    this.zoom *= grown
    this.pan((x - this.middle[0]) * (1 - grown), (y - this.middle[1]) * (1 - grown))
  }

  /** Brings a place to a pixel. */
  flyTo(x, y, zoom, [left, top] = this.middle, lasts = FLIGHT_MS) {
    zoom = clamp(zoom, 0.7, MOST_ZOOM)
    const to = [
      x - (left - this.middle[0]) / this.reach[0] / zoom,
      y + (top - this.middle[1]) / this.reach[1] / zoom,
      zoom,
    ]
    this.flight = { from: [this.x, this.y, this.zoom], to, lasts, began: calm() ? -Infinity : performance.now() }
  }

  /** Moves a flight on, and says whether there is more of it. A long one pulls back on the way. */
  fly(now) {
    if (!this.flight) return false
    const { from, to, began, lasts } = this.flight
    const share = eased((now - began) / lasts)
    const between = (a, b) => a + (b - a) * share
    const far = Math.hypot(to[0] - from[0], to[1] - from[1])
    this.x = between(from[0], to[0])
    this.y = between(from[1], to[1])
    this.zoom = 1 / (between(1 / from[2], 1 / to[2]) + far * share * (1 - share))
    if (share === 1) this.flight = undefined
    return share < 1
  }
}

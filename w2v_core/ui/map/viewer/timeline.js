// A replay's controls: the loss curve is the slider. Its time is counted in frames, which are densest early in the run.

const SECONDS = 14

export class Timeline {
  time = 0

  constructor(box, { epochs, stages, losses }, changed) {
    Object.assign(this, { box, epochs, stages, losses, last: epochs.length - 1 })
    this.slider = Object.assign(box.querySelector("input"), { max: this.last })
    this.slider.oninput = () => {
      Object.assign(this, { time: this.slider.valueAsNumber, since: undefined })
      changed()
    }
    box.querySelector("button").onclick = () => {
      if (this.time === this.last) this.time = 0
      this.since = this.playing ? undefined : performance.now()
      changed()
    }
    box.querySelector(".ahead").setAttribute("d", this.#path(losses))
  }

  get playing() {
    return this.since !== undefined
  }

  /** Moves on if it is playing, shows where it is, and says whether it still plays. */
  advance(now) {
    if (this.playing) {
      this.time = Math.min(this.last, this.time + (Math.max(0, now - this.since) / 1000 / SECONDS) * this.last)
      this.since = this.time < this.last ? now : undefined
    }
    const epoch = this.#between(this.epochs.map((one, at) => [at, one]))
    const stage = this.stages[Math.ceil(this.time)]
    const loss = !stage && this.time >= this.losses[0]?.[0] && this.#between(this.losses)
    const said = `${stage ?? `Epoch ${epoch.toFixed(epoch && epoch < 0.1 ? 3 : 2)}`}\n${stage ? "" : `Loss ${loss ? loss.toFixed(2) : "–"}`}`
    Object.assign(this.slider, { value: this.time, ariaValueText: said })
    this.box.querySelector("output").textContent = said
    this.box.querySelector("button").textContent = this.playing ? "Pause" : this.time < this.last ? "Play" : "Again"
    const passed = this.losses.filter(([time]) => time <= this.time)
    this.box.querySelector(".behind").setAttribute("d", this.#path(loss ? [...passed, [this.time, loss]] : passed))
    return this.playing
  }

  /** Fills `points` from the four nearest frames, on a curve that has no corner at a frame (Catmull-Rom). */
  place(frames, points) {
    const [whole, t] = [Math.floor(this.time), this.time % 1]
    const [a, b, c, d] = [-1, 0, 1, 2].map((step) =>
      frames.subarray(Math.min(this.last, Math.max(0, whole + step)) * points.length),
    )
    for (let at = 0; at < points.length; at++)
      points[at] =
        b[at] +
        0.5 *
          t *
          (c[at] - a[at] + t * (2 * a[at] - 5 * b[at] + 4 * c[at] - d[at] + t * (3 * (b[at] - c[at]) + d[at] - a[at])))
  }

  #between(pairs) {
    const next = pairs.findIndex(([time]) => time >= this.time)
    if (next <= 0) return pairs.at(next)[1]
    const [[from, low], [to, high]] = [pairs[next - 1], pairs[next]]
    return low + ((high - low) * (this.time - from)) / (to - from)
  }

  #path(some) {
    const all = this.losses.map(([, loss]) => loss)
    const [low, high] = [Math.min(...all), Math.max(...all)]
    return some
      .map(
        ([time, loss], at) => `${at ? "L" : "M"}${time / this.last} ${0.95 - (0.9 * (loss - low)) / (high - low || 1)}`,
      )
      .join("")
  }
}

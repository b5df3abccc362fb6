// What the server sent (see scenes.py), unpacked, and the questions that can be answered from it.

const NO_COSINE = -128

function unpacked(value) {
  if (value?.base64 === undefined) return value
  const Type = { uint8: Uint8Array, int8: Int8Array, uint16: Uint16Array, uint32: Uint32Array, float32: Float32Array }
  const text = atob(value.base64)
  const bytes = new Uint8Array(text.length)
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at)
  return new Type[value.type](bytes.buffer)
}

const plain = (text) => text.toLowerCase().replaceAll("_", " ").trim()

export class Scene {
  constructor(data) {
    for (const [name, value] of Object.entries(data)) this[name] = unpacked(value)
    this.size = this.labels.length
  }

  rowOf(label) {
    const row = this.labels.indexOf(label)
    return row < 0 ? undefined : row
  }

  /** The row of what was typed; of a title, the best match. Which of NEW_YORK and New_York is meant, the server knows. */
  find(text) {
    const like = this.suggest(text, 2)
    const same =
      this.kind === "documents" ? like.slice(0, 1) : like.filter((row) => plain(this.labels[row]) === plain(text))
    const exact = this.rowOf(text) ?? this.rowOf(text.replaceAll(" ", "_"))
    return exact ?? (same.length === 1 || !this.actions.find ? same[0] : undefined)
  }

  /** Other titles that a search may have meant. */
  othersLike(text, row) {
    const rows = this.kind === "documents" ? this.suggest(text, 6).filter((other) => other !== row) : []
    return rows.map((other) => this.labels[other])
  }

  /** Those that are the text, then those that start with it, then those that hold it. Of titles, the shortest. */
  suggest(text, most) {
    const wanted = plain(text)
    const ranks = [[], [], []]
    this.plain ??= this.labels.map(plain)
    this.plain.forEach((label, row) => {
      const at = wanted ? label.indexOf(wanted) : -1
      if (at >= 0) ranks[at ? 2 : label === wanted || label.startsWith(`${wanted} (`) ? 0 : 1].push(row)
    })
    if (this.kind === "documents") {
      const holding = [...ranks[1], ...ranks[2]].sort((a, b) => this.plain[a].length - this.plain[b].length)
      return [...ranks[0], ...holding].slice(0, most)
    }
    return ranks.flat().slice(0, most)
  }

  /** Undefined until the layout has settled. */
  neighboursOf(row) {
    if (!this.neighbours) return undefined
    const k = this.neighbours.length / this.size
    return [...this.neighbours.subarray(k * row, k * row + k)]
      .map((other, at) => ({ ...this.item(other), cosine: this.cosines[k * row + at] / 100 }))
      .filter((one) => one.cosine !== NO_COSINE / 100)
  }

  item(row) {
    return { row, label: this.labels[row], count: this.counts?.[row] }
  }

  /** What is known of a point, or else of the text that was searched for. Undefined if the server must be asked. */
  about(text, row) {
    if (this.timeline || row === undefined) return this.asked?.text === text ? this.#answered() : undefined
    const list = this.neighboursOf(row)
    return { ...this.item(row), lists: list && [list], floor: this.floors?.[row], among: this.among }
  }

  #answered() {
    const { word, lists, ...rest } = this.asked
    const item = ([label, cosine, count]) => ({ row: this.rowOf(label), label, cosine, count: count ?? undefined })
    const among = this.timeline && this.among
    return { ...rest, among, label: word, row: this.rowOf(word), lists: lists?.map((list) => list.map(item)) }
  }
}

// @ts-check
// JSON for requests. A drag sends all the points many times a second, so what has not changed is not spelt again.

const PIECE = 64; // numbers

/** @type {WeakMap<object, string>} lists never change */
const encoded = new WeakMap();
/** @type {Map<string, { numbers: unknown[], pieces: string[] }>} the last long list under each field's name */
const latest = new Map();

/** One letter beyond ASCII would double the size of the whole text in memory, and slow its sending.
 * @param {unknown} value */
const inAscii = (value) =>
  JSON.stringify(value).replace(/[^ -~]/g, (letter) => `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @param {unknown[]} numbers @param {string} name */
function inPieces(numbers, name) {
  const last = latest.get(name);
  const pieces = [];
  for (let start = 0; start < numbers.length; start += PIECE) {
    let isKnown = last?.numbers.length === numbers.length;
    for (let i = start; isKnown && i < start + PIECE; i++) isKnown = last?.numbers[i] === numbers[i];
    const known = isKnown && last?.pieces[start / PIECE];
    pieces.push(known || inAscii(numbers.slice(start, start + PIECE)).slice(1, -1));
  }
  latest.set(name, { numbers, pieces });
  return `[${pieces.join()}]`;
}

/** @type {Record<string, (value: unknown, row: number) => boolean>} what Python assumes of points */
const ASSUMED = { id: (id, row) => id === row, weight: (weight) => weight === 1 };
/** @type {WeakMap<object, boolean>} */
const assumed = new WeakMap();

/** @param {string} name @param {unknown} column */
function goesWithoutSaying(name, column) {
  if (!Array.isArray(column) || column.length <= PIECE || !Object.hasOwn(ASSUMED, name)) return false;
  if (!assumed.has(column)) assumed.set(column, column.every(ASSUMED[name]));
  return assumed.get(column);
}

/** @param {unknown} value @param {string} name of the field that holds it @returns {string} */
export function encode(value, name = "") {
  if (value === null || typeof value !== "object") return inAscii(value);
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).filter(
      ([own, field]) => field !== undefined && !goesWithoutSaying(own, field),
    );
    return `{${fields.map(([own, field]) => `${inAscii(own)}:${encode(field, own)}`).join()}}`;
  }
  const text = encoded.get(value) ?? (value.length > PIECE ? inPieces(value, name) : inAscii(value));
  encoded.set(value, text);
  return text;
}

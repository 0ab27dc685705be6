// Reads what packing.py wrote into the page.

import { byId } from "./dom.js";

function inflate(id) {
  const text = atob(byId(id).textContent);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  byId(id).remove();
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}

function wideNumbers(buffer, offset, length) {
  const [bytes, values] = [new Uint8Array(buffer, offset), new Int32Array(length)];
  for (let at = 0, value = 0; at < length; at++) {
    const step =
      bytes[at] | (bytes[at + length] << 8) | (bytes[at + 2 * length] << 16) | (bytes[at + 3 * length] << 24);
    values[at] = value += (step >>> 1) ^ -(step & 1);
  }
  return values;
}

/** A column is an array. One of repeated texts is their `codes` and distinct `values`, and has `at` too. */
function column({ width, offset, length, values }, buffer) {
  if (!width) return values;
  const codes = width === 1 ? new Int8Array(buffer, offset, length) : wideNumbers(buffer, offset, length);
  return values ? { codes, values, length, at: (position) => values[codes[position]] ?? "" } : codes;
}

export async function unpack() {
  const [content, buffer] = await Promise.all([inflate("texts").json(), inflate("numbers").arrayBuffer()]);
  for (const columns of Object.values(content.tables)) {
    for (const name in columns) columns[name] = column(columns[name], buffer);
  }
  return content;
}

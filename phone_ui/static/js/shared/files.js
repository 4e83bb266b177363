// The host's own files, read here and sent to the laptop as text.

import { h } from "./dom.js";
import { act, complain } from "./sheets.js";

const LARGEST_BYTES = 200_000; // only spares a phone from reading a film; the laptop has the real limit

/** A file chooser that sends what is chosen with `command`. */
export function fileField(label, command) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    if (file.size > LARGEST_BYTES) complain(`${file.name} is too large.`);
    else await act(command, { filename: file.name, text: await readText(file) });
    target.value = ""; // so that the same file, mended, can be chosen again
  };
  return h("label.field", { key: command }, h("span", null, label), h("input", { type: "file", onchange }));
}

/** Notepad's "Unicode" is UTF-16, which only its byte order mark gives away. */
async function readText(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.slice(0, 2).join()] ?? "utf-8";
  return new TextDecoder(encoding).decode(bytes);
}

// The host's own files, read here and sent to the laptop as text.

import { h } from "./dom.js";
import { complain } from "./sheets.js";
import { t } from "./words.js";

const LARGEST_BYTES = Number(document.body.dataset.largestBody);

/** A file chooser that hands `{ filename, text }` to `take`. */
export function fileField(label, take) {
  const onchange = async ({ target }) => {
    const [file] = target.files;
    if (!file) return;
    const filename = file.name;
    if (file.size > LARGEST_BYTES)
      complain(t("file.too_large", { filename, mb: Math.round(LARGEST_BYTES / 2 ** 20) }));
    else await readText(file).then((text) => take({ filename, text }), unreadable(filename));
    target.value = ""; // so that the same file, mended, can be chosen again
  };
  return h("label.file", null, label, h("input.spoken", { type: "file", onchange }));
}

const readText = async (file) => new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());

const unreadable = (filename) => (error) =>
  complain(t(error instanceof TypeError ? "file.not_utf8" : "file.unreadable", { filename }));

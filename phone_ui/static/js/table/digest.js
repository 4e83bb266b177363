// @ts-check
// What the table argues about by day: last night, who is out, the last vote, and the roles still unseen.

import { fit, h, isolated } from "../shared/dom.js";
import { emblem } from "../shared/emblems.js";

/** @typedef {{ emblem: string | null, label: string, note: string, count: number | null }} Face */
/** @typedef {{ title: string, faces: Face[], remarks: string[] }} Gallery */

const LETTERS_A_LINE = 14;
const LINES_A_COLUMN = 4;

/** @param {{ digest: Gallery[] }} view */
export const digest = (view) => view.digest.map(gallery);

/** @param {Gallery} gallery */
function gallery({ title, faces, remarks }) {
  const words = [...faces.map(({ label, note }) => label + note.slice(0, LETTERS_A_LINE)), ...remarks];
  const lines = words.reduce((sum, text) => sum + Math.max(1, text.length / LETTERS_A_LINE), 0);
  // Each takes the width that it needs for its text to come out about as large as its neighbours'.
  const width = Math.max(1, lines / LINES_A_COLUMN) ** 0.7;
  return h(
    "section.gallery.plate",
    { key: title, "--width": width.toFixed(2) },
    h("h2", null, title),
    h(
      ".faces",
      { drawn: fit },
      faces.length > 0 && h("ul", null, faces.map(face)),
      remarks.map((text) => h("p", null, text)),
    ),
  );
}

/** @param {Face} face */
const face = ({ emblem: picture, label, note, count }) =>
  h(
    "li",
    null,
    picture && emblem(picture),
    h("span.label", null, isolated(label), note && h("small", null, note)),
    count !== null && (count > 1 || !picture) && h("b.count", null, picture ? `×${count}` : count),
  );

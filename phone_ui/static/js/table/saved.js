// Set-ups that the host has named, to use again or to share as a file.

import { button, field, form, h, isolated } from "../shared/dom.js";
import { fileField } from "../shared/files.js";
import { request } from "../shared/line.js";
import { act, complain } from "../shared/sheets.js";

async function download(name) {
  const response = await request(`/api/setup?${new URLSearchParams({ name })}`).catch(() => null);
  if (!response?.ok) return complain("That set-up could not be fetched from the laptop.");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

export function savedSetups({ setups, games }) {
  const row = ({ name, game }) => {
    const title = games.find((each) => each.name === game)?.title;
    const action = (label, run) => button(".small", label, run, { "aria-label": `${label} ${name}` });
    return h(
      "li",
      { key: name },
      h("span.name", null, isolated(name), h("small", null, title)),
      action("Use", () => act("load_setup", { name })),
      action("Download", () => download(name)),
      action("Forget", () => act("forget_setup", { name })),
    );
  };
  return h(
    "section",
    { key: "saved" },
    h("h3", null, "Saved set-ups"),
    h("ul.roster", null, setups.map(row)),
    form(
      ".stack",
      (typed) => act("save_setup", typed),
      field("A name for this one", { name: "name" }),
      h("button", null, "Save"),
    ),
    fileField("Or open a set-up file", "import_setup"),
  );
}

// Set-ups that the host has named, to use again or to share as a file.

import { button, field, form, h, isolated } from "../shared/dom.js";
import { fileField } from "../shared/files.js";
import { request, send } from "../shared/line.js";
import { act, askFirst, closeSheet, complain } from "../shared/sheets.js";
import { t } from "../shared/words.js";

async function download(name) {
  const response = await request(`/api/setup?${new URLSearchParams({ name })}`).catch(() => null);
  if (!response?.ok) return complain(t("screen.saved.not_fetched"));
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

async function save({ name }) {
  const { error, kind } = await send({ do: "save_setup", name });
  if (kind !== "name_taken") return complain(error);
  const label = t("screen.saved.replace");
  askFirst(t("control.sure", { label }), error, label, () => act("save_setup", { name, replace: true }));
}

function forget(name) {
  const [title, cost] = [t("screen.saved.forget_sure", { name }), t("screen.saved.forget_cost")];
  askFirst(title, cost, t("screen.saved.forget"), () => act("forget_setup", { name }));
}

export function savedSheet({ stage, setups, games, setup_name: inUse }) {
  const row = ({ name, game }) => {
    const title = games.find((each) => each.name === game)?.title;
    const action = (label, run) => button(".small", label, run, { "aria-label": `${label} ${name}` });
    const notes = [title, name === inUse && t("screen.saved.in_use")].filter(Boolean).join(" · ");
    return h(
      "li",
      { key: name },
      h("span.name", null, isolated(name), h("small", null, notes)),
      action(t("screen.saved.use"), async () => (await act("load_setup", { name })) && closeSheet()),
      action(t("screen.saved.download"), () => download(name)),
      action(t("screen.saved.forget"), () => forget(name)),
    );
  };
  const adding = form(
    ".stack",
    save,
    field(t("screen.saved.name"), { name: "name" }),
    h("button", null, t("roster.save")),
    fileField(t("screen.saved.open"), (file) => act("import_setup", file)),
  );
  const list =
    setups.length > 0 ? h("ul.roster", null, setups.map(row)) : h("p", null, t("screen.saved.none"));
  return (
    stage === "lobby" && {
      title: t("screen.saved.title"),
      wide: true,
      body: [list, h("section", null, adding)],
    }
  );
}

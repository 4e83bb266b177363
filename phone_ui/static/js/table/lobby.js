// The table screen before a game: the way in on the left, the game to be played on the right.

import { banners, opener, start } from "../shared/controls.js";
import { dropdown, fit, h } from "../shared/dom.js";
import { scoresButton } from "../shared/evening.js";
import { guideSheet } from "../shared/guide.js";
import { devicePicker } from "../shared/middle.js";
import { hasHuman, narratorPicker } from "../shared/narrator.js";
import { addBot, rosterSheet } from "../shared/roster.js";
import { blurb, deckSummary, gamePicker, setupSheet } from "../shared/setup.js";
import { act } from "../shared/sheets.js";
import { wayPicker } from "../shared/way.js";
import { t } from "../shared/words.js";
import { ears } from "./ears.js";
import { checklist, invitation, networkSheet, playHere, wifiInvitation } from "./invite.js";
import { madeThings } from "./maker.js";
import { savedSheet } from "./saved.js";
import { soundSheet, tableLanguage } from "./sound.js";
import { street } from "./street.js";

export function lobby(view) {
  return [
    h(
      "main.square",
      null,
      h(".signpost", { drawn: fit }, invitation(view)),
      h(
        ".programme",
        { drawn: fit },
        h("header", null, h("h1", null, t("product")), wifiInvitation(view), tableLanguage()),
        banners(view),
        gamePicker(view),
        wayPicker(view),
        view.join.lonely
          ? h("section.plate.lonely", null, h("h2", null, t("screen.lonely")), checklist())
          : h("section.plate.stack", null, blurb(view), deckSummary(view)),
        h(".starting", null, hasHuman(view) ? narratorPicker(view) : hostPicker(view), devicePicker(view), start(view)),
      ),
    ),
    street(view),
    h(
      "footer",
      null,
      ears(view),
      h(
        "nav.row",
        null,
        scoresButton(view),
        opener("screen.setup", (view) => setupSheet(view, madeThings(view))),
        opener("screen.saved.title", savedSheet),
        opener(view.locked ? "screen.players_locked" : "roster.title", rosterSheet),
        addBot(),
        playHere(view),
        opener("screen.rules", guideSheet),
        opener("screen.sound.title", soundSheet),
        opener("screen.wifi.help", networkSheet),
      ),
    ),
  ];
}

function hostPicker({ seats }) {
  const people = seats.filter((seat) => !seat.bot && !seat.no_phone);
  const host = people.find((seat) => seat.host)?.guest ?? null;
  const choices = people.map(({ guest, name }) => ({ value: guest, label: name }));
  if (host === null) choices.unshift({ value: null, label: t("screen.choose") });
  const choose = (guest) => guest !== null && act("host", { guest });
  return people.length > 0 && dropdown(t("screen.hosts_phone"), choices, host, choose);
}

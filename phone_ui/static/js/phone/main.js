// A player's phone: the join form until it has a seat, then whatever the table says to show.

import { clock } from "../shared/clock.js";
import { banners, opener } from "../shared/controls.js";
import { h, mount } from "../shared/dom.js";
import { guideSheet } from "../shared/guide.js";
import { line } from "../shared/line.js";
import { closeAllSheets, openSheets, overlays } from "../shared/sheets.js";
import { paintSky } from "../shared/village.js";
import { t } from "../shared/words.js";
import { stayAwake } from "./awake.js";
import { backstageButtons, backstageFace, cardButton, cardFace } from "./card.js";
import { hostSheet } from "./host.js";
import { hasSeat, joinForm, returnToSeat } from "./join.js";
import { middleButtons, underCover } from "./middle.js";
import { followNight, isAsleep } from "./night.js";
import { isOpen } from "./question.js";
import { scene } from "./scenes.js";
import { stepBack, turnedToAPlayer } from "./script.js";
import { behindCover, owners } from "./sharing.js";

let topic = null;
let wasAsleep = false;

function page() {
  const view = hasSeat() && line.view ? behindCover(underCover(line.view)) : null;
  paintSky(view);
  if (!hasSeat()) return [joinForm(), overlays(null)];
  const turned = view?.script && turnedToAPlayer();
  return [turned || (view && seated(view)), !line.current && outOfTouch(), overlays(view)];
}

// Out of touch, the page is only made invisible, so that it comes back with its selection and scroll.
function seated(view) {
  const { me } = view;
  followNight(view);
  const asleep = isAsleep();
  const faceUp = Boolean(view.cover) && view.reading;
  // Blind taps scroll a large table's pad, and the question would then be out of sight.
  const woke = wasAsleep && !asleep && !view.question?.answered;
  wasAsleep = asleep;
  const turned = turnPage(view) || woke;
  const drawn = (main) => turned && main.scrollTo(0, 0);
  return h(
    ".phone",
    {
      "data-stale": !line.current,
      "data-stage": view.stage,
      "data-step": view.step,
      "data-asleep": asleep,
      "data-middle": Boolean(view.cover),
    },
    h(
      "header.masthead",
      null,
      h(
        "div",
        null,
        h("h1", null, (view.stage !== "lobby" && view.board.phase) || view.title),
        h("p.me", null, owners(view)),
      ),
      clock(view),
    ),
    h("main", { drawn, tabindex: 0 }, banners(view), scene(view)),
    h(
      "nav.dock",
      { inert: asleep },
      view.script && stepBack(view),
      opener("phone.rules", guideSheet),
      view.backstage ? !view.script && backstageButtons() : view.card && !faceUp && cardButton(),
      view.stage === "playing" && middleButtons(view),
      me.host && opener("phone.host", hostSheet),
    ),
    view.backstage && line.current
      ? backstageFace(view)
      : cardFace(line.current && !asleep && view.card, faceUp),
  );
}

/** Whether there is something new to do. The rules and the drawer give way to it; a deeper sheet stays. */
function turnPage({ stage, step, question, secret, tally, script }) {
  const before = topic;
  const asked = isOpen(question) && !question.tucked ? question.id : null;
  topic = [stage, asked, secret, Boolean(tally), script && [step, script.lines]].join();
  if (topic !== before && (asked || tally?.editable) && openSheets() === 1) closeAllSheets();
  return topic !== before;
}

const outOfTouch = () =>
  h(
    ".out-of-touch",
    { role: "status" },
    h(".lantern"),
    h("h1", null, t("line.finding")),
    h("p", null, t("line.seat_kept")),
  );

returnToSeat();
mount(page);
stayAwake(document.querySelector("video"));

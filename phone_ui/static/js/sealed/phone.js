// Stands between the page and the laptop: it answers the protocol's own questions, seals the player's
// answers, and puts the card that only this phone knows into the view.

import { audit } from "./audit.js";
import { Displaced, Sitting } from "./sitting.js";
import { Tampering } from "./transcript.js";
import { NoStorage } from "./vault.js";

const RETRY_MS = 1000;
const BUSY_MS = 50;

const isAutomatic = (question) => Boolean(question?.parcel) && question.picks.length === 0;

export class SealedPhone {
  #view = null;
  /** `sitting` once the terms are in; `seen`, the relay's length; `trouble`; and after the audit, `blamed`. */
  #game = null;
  #jobs = Promise.resolve();
  #retry = null;
  #breathed = 0;

  /** `page` has `request`, `send` and `redraw`; `kit` is what a `Sitting` needs, and `t` for words. */
  constructor(page, kit) {
    Object.assign(this, { page, kit, t: kit.t });
  }

  /** Resolves when there is nothing left to work out or to send. */
  get settled() {
    return this.#jobs;
  }

  dress(view) {
    const isNew = view !== this.#view;
    this.#view = view;
    if (!view.relay || !view.me?.playing) return view;
    if (this.#game?.deal !== view.deal) this.#game = { deal: view.deal, seat: view.me.number - 1 };
    if (isNew) this.#wake();

    return { ...view, card: this.#card(), notice: this.#notice(view), ...this.#asking(view) };
  }

  /** Every command of a sealed game. A draft would show the laptop what is ticked, so none is sent. */
  async send(command) {
    if (command.do === "draft") return {};
    const sealed = command.do === "answer" ? await this.#seal(command) : command;
    const reply = await this.page.send(sealed);
    return sealed.picks?.parcel ? {} : reply; // a parcel that is lost is sent again unasked
  }

  /** What was tapped never leaves the phone as it is: an answer that cannot be sealed goes empty. */
  async #seal(command) {
    const [game, { question, relay }] = [this.#game, this.#view];
    const isOpen = question?.id === command.question;
    if (!relay || (isOpen && !question.parcel)) return command;
    const tapped = Object.values(command.picks).flat().map(Number);
    const message = isOpen && (await this.#queue(game, () => this.#message(game, question.parcel, tapped)));
    return { ...command, picks: message ? { parcel: [message] } : {} };
  }

  #card() {
    const { sitting } = this.#game;
    const card = sitting?.transcript.terms.cards[sitting.player?.hand]?.faces[this.#view.language];
    if (!card) return null;
    const note = ({ number, failed }) => this.t(failed ? "sealed.failed" : "sealed.succeeded", { number });
    const emblem = this.#view.deck.find(({ title }) => title === card.title)?.role ?? null;
    return { ...card, emblem, notes: [...card.notes, ...sitting.missions.map(note)] };
  }

  #notice({ notice, stage }) {
    const { trouble, blamed } = this.#game;
    if (trouble) return this.t(`sealed.${trouble}`);
    if (notice || stage !== "over" || !blamed) return notice;
    return this.t(blamed.length > 0 ? "sealed.blamed" : "sealed.fair", { players: this.#names(blamed) });
  }

  #asking({ question, instruction, paused, seats }) {
    if (this.#game.trouble === "displaced" && question?.parcel) return { question: null, instruction: "" };
    if (!isAutomatic(question)) {
      if (!this.#isBound(question) || question.answered) return {};
      // A tap that is bound is sent until it arrives, so there is nothing left to choose.
      return { question: { ...question, answered: true }, instruction: this.t("sealed.sending") };
    }
    const players = this.#names([...seats.keys()].filter((seat) => seats[seat].awaited));
    const doing = question.prompt;
    const status = question.answered ? this.t("sealed.waiting", { doing, players }) : doing;
    return { question: null, instruction: paused ? instruction : status };
  }

  #names(seats) {
    return seats.map((seat) => this.#view.seats[seat].name);
  }

  #isBound(question) {
    return Boolean(question?.parcel && this.#game.sitting?.hasAnswered(question.parcel));
  }

  #wake() {
    const game = this.#game;
    clearTimeout(this.#retry);
    this.#queue(game, () => this.#attend(game));
  }

  #wakeLater() {
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#wake(), RETRY_MS);
  }

  /** One job at a time. A failure is shown if it is one that the player can act on, and tried again. */
  #queue(game, job) {
    this.#jobs = this.#jobs.then(job).catch((error) => {
      const troubles = { tampering: Tampering, displaced: Displaced, no_storage: NoStorage };
      game.trouble = Object.keys(troubles).find((name) => error instanceof troubles[name]);
      if (!game.trouble) console.warn(error);
      if (!game.trouble || error instanceof NoStorage) this.#wakeLater();
      this.page.redraw();
    });
    return this.#jobs;
  }

  async #attend(game) {
    const { deal, relay, question } = this.#view;
    if (deal !== game.deal) return;
    if (relay.length !== game.seen || game.trouble) await this.#catchUp(game);
    const { transcript } = game.sitting;
    const isDue = question?.parcel?.place === transcript.rounds.length && !question.answered;
    if (isDue && game.delivered !== question.id && (isAutomatic(question) || this.#isBound(question))) {
      const parcel = [await game.sitting.message(question.parcel, [])];
      const { error } = await this.page.send({ do: "answer", question: question.id, picks: { parcel } });
      if (error) throw new Error(error);
      game.delivered = question.id;
    }
    if (transcript.liars.length > 0) game.blamed = transcript.liars;
    if (transcript.latest("open")) game.blamed ??= await audit(transcript, () => this.#breathe());
    game.trouble = null;
    this.page.redraw();
  }

  async #message(game, step, tapped) {
    if (game.sitting?.transcript.rounds.length !== step.place) await this.#catchUp(game);
    if (game.sitting.transcript.rounds.length > step.place) return null; // another tab was quicker
    const message = await game.sitting.message(step, tapped);
    this.#wakeLater(); // in case this sending is lost
    this.page.redraw();
    return message;
  }

  /** What was said is recalled before the record is fetched, so that another tab cannot get ahead of it. */
  async #catchUp(game) {
    if (!game.sitting) {
      const [terms] = await this.#fetch(game, 0);
      game.sitting = new Sitting(JSON.parse(terms), game.seat, this.kit);
    }
    const { sitting } = game;
    await sitting.recall();
    const known = 1 + sitting.transcript.rounds.length;
    // The last known entry is fetched again, to see that the laptop still has it.
    const [last, ...rounds] = await this.#fetch(game, known - 1);
    if (known > 1 && last !== game.last) throw new Tampering();
    for (const round of rounds) {
      await this.#breathe();
      sitting.transcript.add(JSON.parse(round));
      game.last = round;
    }
    sitting.checkHistory();
    game.seen = known + rounds.length;
  }

  async #fetch(game, from) {
    const response = await this.page.request(`/api/relay?from=${from}`);
    if (!response.ok || game !== this.#game) throw new Error("The relay did not answer.");
    return (await response.json()).messages;
  }

  async #breathe() {
    if (performance.now() - this.#breathed < BUSY_MS) return;
    await new Promise((resume) => setTimeout(resume));
    this.#breathed = performance.now();
  }
}

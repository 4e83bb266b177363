"""The laptop's part in a sealed game: it calls each round of the protocol, checks it, and passes it on."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NoReturn

from narrator import scenes
from narrator.games.resistance.campaign import Campaign, Vote
from narrator.games.resistance.dealer import Dealer, Truth
from narrator.games.resistance.roles import Role
from narrator.games.resistance.sealed import night
from narrator.games.resistance.sealed.audit import Fault, Void, audit
from narrator.games.resistance.sealed.cards import FAIL, MISSION_CARDS
from narrator.games.resistance.sealed.group import MODP_2048
from narrator.games.resistance.sealed.terms import Terms
from narrator.games.resistance.sealed.transcript import Kind, Round, Transcript
from narrator.questions import Parcel, Question
from narrator.script import Ask, Reply, Script, draw, put
from narrator.words import Line, Seat, Words


class SealedDealer(Dealer):
    group = MODP_2048
    transcript: Transcript
    """There from the deal on."""

    def __init__(self, campaign: Campaign, words: Words) -> None:
        self.campaign = campaign
        self.relayed: list[str] = []
        self._words = words
        self._truth: Truth | None = None

    def deal(self) -> Script[None]:
        game = bytes((yield from draw("sealed/game", range(256), 16))).hex()
        deck = [role for role in Role for _ in range(self.campaign.deck.get(role, 0))]
        self.transcript = Transcript(self.group, Terms(game, deck, self._words), self.relayed)
        yield from self._round(Kind.JOIN, self._automatic("deal/join", "shuffling", "sealed.deal"))
        yield from self._show(Kind.KEY, self._automatic("deal/key", "shuffling"), Fault.KEY)
        yield from self._shuffle("deal", dealt=())
        yield from self._round(Kind.DEAL, self._automatic("deal/shares", "shuffling"))
        checks = yield from self._round(Kind.CHECK, self._automatic("deal/check", "shuffling"))
        if not all(is_readable for [is_readable] in checks.said.values()):
            yield from self._investigate()
        yield from scenes.look_at_cards(self._ask, lambda: self.campaign.seats)

    def acquaint(self) -> Script[None]:
        return night.lead(self.campaign, self._ask)

    def choose(self, choice: Ask, needs: Collection[Seat]) -> Script[list[Seat]]:
        [chosen] = (yield from self._round(Kind.CHOOSE, choice)).said.values()
        return sorted(map(Seat, chosen))

    def vote(self, ballots: Ask) -> Script[Vote]:
        yield from self._round(Kind.VOTE, ballots)
        shown = yield from self._show(
            Kind.REVEAL, self._automatic(f"{ballots.key}/show", "voting"), Fault.VOTE
        )
        return Vote.by_ballot({seat: bool(approves) for seat, (_, approves) in shown.said.items()})

    def count_fails(self, cards: Ask) -> Script[int]:
        transcript = self.transcript
        yield from self._round(Kind.CARD, cards)
        yield from self._shuffle(cards.key, dealt=[card.a for card in transcript.latest(Kind.DEAL).deck])
        count = yield from self._round(Kind.COUNT, self._automatic(f"{cards.key}/shares", "shuffling"))
        played = [
            transcript.cards.read(card, shares, MISSION_CARDS)
            for card, *shares in zip(count.deck, *count.said.values(), strict=True)
        ]
        if None in played:
            yield from self._investigate()
        return played.count(FAIL)

    def show_side(self, target: Seat, to: Seat) -> Script[None]:
        raise NotImplementedError("A sealed game has no Lady of the Lake.")

    def find_assassin(self) -> Script[Seat | None]:
        claims = yield from self._round(Kind.CLAIM, self._automatic("assassin/claim", "claiming"))
        claimants = [seat for seat, [has_gun] in claims.said.items() if has_gun]
        if len(claimants) != 1:
            yield from self._investigate()
        return claimants[0]

    def unmask(self) -> Script[Truth]:
        if self._truth is None:
            self._truth = yield from self._audit("sealed.audit")
        return self._truth

    def _shuffle(self, key: str, dealt: Sequence[int]) -> Script[None]:
        """Every phone in turn. None would give shares for a deck that repeats its own role card."""
        for seat in self.campaign.seats:
            turn = self._automatic(f"{key}/shuffle{seat + 1}", "shuffling", seats=[seat])
            yield from self._round(Kind.SHUFFLE, replace(turn, meanwhile=Line("sealed.turn", player=seat)))
        masks = [*dealt, *(card.a for card in self.transcript.deck)]
        if len(set(masks)) < len(masks):
            yield from self._investigate()

    def _show(self, kind: Kind, ask: Ask, fault: Fault) -> Script[Round]:
        """A round that opens the commitments of the one before."""
        shown = yield from self._round(kind, ask)
        if liars := self.transcript.liars():
            raise Void(dict.fromkeys(liars, fault))
        return shown

    def _investigate(self) -> Script[NoReturn]:
        """Something has happened that cannot in a fair game, so the audit comes early."""
        yield from self._audit("sealed.alarm")
        raise AssertionError("Every way to get here leaves a trace that the audit finds.")

    def _audit(self, line: str) -> Script[Truth]:
        """It goes on without a leaver, so that a cheat cannot hide behind one."""

        def take_out(leaver: Seat) -> Script[None]:
            self.campaign.gone.add(leaver)
            yield from ()

        ask = self._automatic("audit", "auditing", line)
        round = self.transcript.next(ask.key, Kind.OPEN)
        self._relay(round, ask, (yield from put(self._sealed(round, ask), take_out)))
        return audit(self.transcript)

    def _round(self, kind: Kind, ask: Ask) -> Script[Round]:
        round = self.transcript.next(ask.key, kind)
        self._relay(round, ask, (yield from self._ask(self._sealed(round, ask))))
        return round

    def _ask(self, ask: Ask) -> Script[Reply]:
        """No card can be turned over without everybody's key, so the game cannot outlive a leaver."""
        reply: Reply = yield ask
        if reply.left is not None:
            self.campaign.gone.add(reply.left)
            raise Void({reply.left: Fault.LEFT})
        return reply

    def _automatic(self, key: str, doing: str, call: str = "", seats: Sequence[Seat] = ()) -> Ask:
        """An ask that phones answer by themselves."""
        questions = [
            Question("sealed", seat, Line(f"sealed.{doing}")) for seat in seats or self.campaign.seats
        ]
        return Ask(key, questions, Line(call) if call else None)

    def _sealed(self, round: Round, ask: Ask) -> Ask:
        def seal(question: Question) -> Question:
            def check(message: str) -> None:
                said = self.transcript.unwrap(round, question.seat, message)
                if round.kind is Kind.CHOOSE:
                    question.check({"targets": said})

            return replace(question, parcel=Parcel(round.step, check))

        # Phones take no round that lacks a seat: else the laptop could drop a vote that it disliked.
        return replace(ask, questions=list(map(seal, ask.questions)), decision=None, if_missing=None)

    def _relay(self, round: Round, ask: Ask, reply: Reply) -> None:
        answers = {question.seat: reply.to(question) for question in ask.questions}
        self.transcript.add(round, {seat: str(each.one("parcel")) for seat, each in answers.items() if each})

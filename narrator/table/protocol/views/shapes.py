"""Every view. Pages get these as JSON, with all words already written out."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from narrator.forms import Condition, Entry
from narrator.game import Value
from narrator.table.room import Expecting, Tuning

# The board


class CellView(Struct):
    label: str
    note: str
    state: str


class TrackView(Struct, tag_field="kind", tag="track"):
    title: str
    cells: list[CellView]


class BarView(Struct):
    player: str
    count: str
    voters: str | None = None


class GridView(Struct, tag_field="kind", tag="table"):
    title: str
    head: list[str]
    rows: list[list[str]]
    counts: list[list[BarView]]
    """For each row, the vote that it tells of, if any."""
    timeline: bool


class ChecklistView(Struct, tag_field="kind", tag="checklist"):
    title: str
    items: list[str]


PanelView: TypeAlias = TrackView | GridView | ChecklistView


class FaceView(Struct):
    emblem: str | None
    label: str
    note: str
    count: int | None


class GalleryView(Struct):
    title: str
    faces: list[FaceView]
    remarks: list[str]


class BoardView(Struct):
    phase: str
    mood: Literal["day", "night"]
    panels: list[PanelView]


# The set-up


class BoxView(Struct):
    name: str
    title: str
    blurb: str
    least: int
    most: int
    chosen: bool


class RoleView(Struct):
    role: str
    title: str
    text: str
    count: int
    most: int


class ShelfView(Struct):
    title: str
    roles: Sequence[str]


class ValueView(Struct):
    value: Value
    label: str


class OptionView(Struct):
    name: str
    label: str
    value: Value
    picks_deck: bool
    shown: str
    choices: list[ValueView]


class WayView(Struct):
    name: str
    label: str
    on: bool


class BalanceView(Struct):
    lean: float
    label: str


class UploadView(Struct):
    label: str
    filename: str | None


class OfferView(Struct):
    do: str
    label: str


class MisfitView(Struct):
    problem: str
    offers: list[OfferView]


class MeaningView(Struct):
    value: str | int
    label: str
    says: str


class FieldView(Struct):
    name: str
    label: str
    longest: int
    needs: Condition
    choices: list[MeaningView]


class ClashView(Struct):
    when: Condition
    why: str


class MakerView(Struct):
    title: str
    add: str
    fields: list[FieldView]
    clashes: list[ClashView]
    entries: Sequence[Entry]


class SetupView(Struct, kw_only=True):
    title: str
    scenery: str
    rules: list[str]
    games: list[BoxView]
    deck: list[RoleView]
    deck_size: int
    options: list[OptionView]
    ways: list[WayView]
    shelves: Sequence[ShelfView] = ()
    deck_edited: bool = False
    line_up: str | None = None
    balance: BalanceView | None = None
    problem: str | None = None
    misfit: MisfitView | None = None
    warnings: Sequence[str] = ()
    upload: UploadView | None = None
    setup_name: str | None = None


# For everyone


class GuestView(Struct):
    guest: str
    name: str


class ListedView(GuestView, kw_only=True):
    """A guest in the host's list. Those on the bench have no number."""

    alias: str
    pronunciation: str
    bot: bool
    shares_phone: bool
    no_phone: bool
    host: bool
    sitting_out: bool
    removal: str
    """What it would cost to remove them."""
    number: int | None = None
    warning: str | None = None
    out: bool = False
    leaving: bool = False
    role: str | None = None
    emblem: str | None = None
    badges: Sequence[str] = ()
    awaited: bool = False
    won: bool = False


class HandOverView(GuestView):
    stage: Literal["announced", "open"]


class ScoreView(Struct):
    name: str
    played: int
    won: int


class ClockView(Struct):
    """A running clock is sent as its end, so that the view does not change as it runs."""

    total: int
    ends: float | None = None
    left: float | None = None


class RelayView(Struct):
    length: int


class MiddleView(Struct):
    on_laptop: bool
    needed: bool = False
    next_up: GuestView | None = None
    borrowers: Sequence[GuestView] = ()


class HelpView(Struct):
    say: str
    does: str


class PublicView(SetupView, kw_only=True):
    language: str
    stage: Literal["lobby", "playing", "over"]
    deal: str
    step: str
    seats: list[ListedView]
    bench: list[ListedView]
    lined_up: list[str] | None
    scores: list[ScoreView]
    locked: bool
    board: BoardView
    caption: str
    story: list[str]
    clock: ClockView | None
    secret: bool
    eyes_closed: bool
    middle: MiddleView | None
    narrator: GuestView | None
    relay: RelayView | None
    paused: bool
    notice: str | None
    undo: str | None
    starting: str | None
    costs: dict[str, str]
    hand_over: HandOverView | None
    claims: list[GuestView]
    outcome: str | None
    help: list[HelpView]


class CountView(Struct):
    choice: Value
    label: str
    number: int | None
    count: int
    extra: int


class TallyView(Struct):
    stage: str
    counter: str
    votes: int
    placed: int
    verdict: str | None
    """A result that was given without counts."""
    rows: list[CountView]
    asking: Value | None
    editable: bool


class FloorView(Struct):
    accusers: list[int]
    """Those for whom this page may accuse. These and the suspects are places in the view's `seats`."""
    suspects: list[int]
    waiting: str | None
    """The accusation that wants a second."""
    may_second: bool
    may_drop: bool
    is_own: bool = False
    """It speaks for one seat, and not for the table."""


# For one phone


class MeView(GuestView):
    number: int | None
    host: bool
    playing: bool
    out: bool
    may_keep: bool
    may_claim: str | None
    """What it would mean to take the seat that is being moved."""


class SharerView(GuestView):
    wanted: bool


class CardView(Struct):
    emblem: str | None
    title: str
    text: str
    notes: list[str]


class ChoiceView(ValueView):
    number: int | None
    picked_by: list[str]
    hint: str | None


class PickView(Struct):
    field: str
    label: str | None
    least: int
    most: int
    filler: bool
    choices: list[ChoiceView]


class QuestionView(Struct, kw_only=True):
    id: str
    prompt: str
    picks: list[PickView]
    confirm: str
    changeable: bool
    hidden: bool
    tucked: bool
    draft: dict[str, list[Value]]
    answered: bool
    confirmed: bool
    optional: bool
    parcel: object


class UnmaskedView(Struct):
    role: str
    emblem: str | None
    marks: list[str]


class BackstageView(Struct):
    seats: list[UnmaskedView]
    """In the order of the public view's seats."""
    night: str | None
    deeds: list[str]
    picks: list[str]
    """What is ticked at this moment, in a secret step."""


class CoverView(Struct):
    lifted_by: str | None


class NoteView(Struct):
    names: str
    text: str


class ShownCardView(Struct):
    name: str
    card: CardView


class ScriptView(Struct):
    speaks: bool
    lines: Sequence[str] = ()
    notes: Sequence[NoteView] = ()
    cards: Sequence[ShownCardView] = ()
    can_go_on: bool = False
    can_step_back: bool = False


class PhoneView(Struct, kw_only=True):
    me: MeView
    sharing: list[SharerView]
    covered: bool
    passing: bool
    instruction: str
    card: CardView | None
    backstage: BackstageView | None
    reading: bool
    question: QuestionView | None
    tally: TallyView | None
    floor: FloorView | None
    controls: list[str]
    cover: CoverView | None = None
    """Only the screen in the middle has one."""
    script: ScriptView | None = None
    """Only a human narrator has one."""


# For the table screen


class JoinView(Struct, kw_only=True):
    url: str
    code: str
    address: str
    addresses: list[str]
    wifi: str | None
    lonely: bool


class TrialView(Struct):
    words: str
    understood: dict[str, str]
    passed: bool


class CheckView(Struct):
    say: str | None
    trials: list[TrialView]
    verdict: str | None


class ArrivalView(Struct):
    state: str
    news: str
    share: float


class SoundView(Struct, kw_only=True):
    engine: str | None
    why: str | None
    arrival: ArrivalView | None
    state: str
    level: float
    understood: str | None
    problems: list[str]
    paces: Sequence[float]
    voices: Sequence[str]
    speakers: Sequence[str]
    microphones: Sequence[str]
    engines: Sequence[str]
    hint: str | None
    check: CheckView | None
    expecting: Expecting
    tuning: Tuning
    offer: str | None


class ConversationView(Struct):
    lit: bool
    awaiting: bool
    reply: str | None
    suggestions: list[str]


class SavedSetupView(Struct):
    name: str
    game: str


class ScreenView(Struct, kw_only=True):
    join: JoinView
    sound: SoundView
    conversation: ConversationView
    digest: list[GalleryView]
    setups: list[SavedSetupView]
    maker: MakerView | None
    tally: TallyView | None
    floor: FloorView | None
    controls: list[str]
    me: None = None

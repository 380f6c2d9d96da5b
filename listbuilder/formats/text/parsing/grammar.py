"""Reads one line of a unit or of its options into drafts.

    line      = item {separator item}
    item      = {figure} name [profile] {figure | "own name"}  |  "(" line ")"  |  property  |  mention
    property  = (stat | link | notes) [":" | "=" | "->"] value

Words that are none of these become an option that the catalog does not know, so that they can never pass. Figures are
only handed to their drafts here. `amounts` says what they mean.
"""

from dataclasses import replace

from listbuilder.catalog.model import Entry
from listbuilder.formats.text.drafts import Figure, Mention, SelectionDraft
from listbuilder.formats.text.parsing.mentions import end_of_profile, is_mention
from listbuilder.formats.text.parsing.properties import TEXT_KEYS, give_name, read_property
from listbuilder.formats.text.parsing.subject import FILLERS, is_label_end, respell, subject_of
from listbuilder.formats.text.scanning.layouts import ExportLayout
from listbuilder.formats.text.scanning.likeness import MOST_NAME_WORDS, Likeness
from listbuilder.formats.text.scanning.lines import Line, UnclearError
from listbuilder.formats.text.scanning.tokens import CLOSERS, DASHES, OPENERS, Token, read_tokens, token_at
from listbuilder.formats.text.scanning.vocabulary import Vocabulary
from listbuilder.messages import Message
from listbuilder.numbers import Number

_COUNTING = ("bare", "times", "count", "quantity")
_JOINTS = {":": "with", "\t": "cell", "|": "cell", **dict.fromkeys(DASHES, "dash"), **dict.fromkeys(OPENERS, "with")}


class LineReader:
    """Adds what a line says to `holder`, which is the list for a unit's line, and a unit for a line below it."""

    def __init__(self, line: Line, holder: SelectionDraft, likeness: Likeness, layout: ExportLayout) -> None:
        self.line, self.holder, self.likeness, self.layout = line, holder, likeness, layout
        self.subject = subject_of(line)
        self.at = 0  # This is the index of the next token.
        self.heads: list[SelectionDraft] = []  # These are what the line adds to the holder itself.
        self.open = [holder]  # The next option may belong to any of these, which are outermost first.
        self.brackets: list[int] = []  # This holds the length of `open` at each unclosed bracket.
        self.closed: SelectionDraft | None = None  # This is the last draft whose options were listed in brackets.
        self.joint = ""  # This parts the last name from the next token: nothing, "with", "dash", "comma" or "cell".
        self.waiting: list[Token] = []  # These figures and quotes are for a name that is yet to come.
        self.label_price: Token | None = None  # This is the price of a label, which covers the options after it.
        self.carriers: Number | None = None  # In an export's "4 with Rifle, Knife", this many models have each.
        self.is_for_some = self.is_past_colon = False

    def read(self) -> list[SelectionDraft]:
        """Returns what the line adds to the holder itself."""
        tokens = self.line.tokens
        has_unknown_words = any(token.kind == "unknown" for token in tokens)
        while self.at < len(tokens):
            token = tokens[self.at]
            is_key = token.means.stats or token.means.links or token.kind == "literal" or token.says(*TEXT_KEYS)
            if is_key and (end := read_property(self.line, self.at, self._takers())):
                self.at, self.joint = end, "comma"
                continue
            if has_unknown_words:
                self._respell()
            token = tokens[self.at]
            self.at += 1
            if token.is_figure:
                self._read_figure(token)
            elif token.kind == "quote" and self._is_before_subject():
                self.waiting.append(token)
            elif token.kind == "quote":
                self._give(self._head() if self.joint else self.open[-1], token)
            elif token.kind == "mark" and token.text != "*":
                self._read_mark(token)
            elif token.says("with", "and") and self.at < len(tokens):
                self.joint = "with" if token.says("with") else "comma"
            elif token.is_entry or not self._skip_filler(token):
                self._read_name(token)
        if self.label_price and self.heads:
            self.heads[-1].shares_price_with = self.heads[:-1]
            self._give(self.heads[-1], replace(self.label_price, kind="sum"))
        elif stray := next(iter(self.waiting), self.label_price):
            wording = Message('it is not clear what "{text}" belongs to', text=stray.text)
            raise UnclearError(wording, Message("put it beside a name"))
        return self.heads

    def _next(self, ahead: int = 0) -> Token:
        return token_at(self.line.tokens, self.at + ahead)

    def _head(self) -> SelectionDraft:
        return self.heads[-1] if self.heads else self.holder

    def _is_before_subject(self) -> bool:
        return self.subject is not None and self._next(-1).start < self.subject.start

    def _takers(self) -> list[SelectionDraft]:
        """Returns the drafts that may take what comes next, innermost first. The list itself is never one."""
        floor = self.brackets[-1] - 1 if self.brackets else 0
        return [draft for draft in reversed(self.open[floor:]) if draft.parent]

    def _respell(self) -> None:
        """Marks a misspelt option. It looks past a figure, which must know whether a name follows it."""
        at = self.at + self._next().is_figure
        if any(token.kind == "unknown" for token in self.line.tokens[at : at + MOST_NAME_WORDS]):
            offers = [taker.entry.options for taker in self._takers() if taker.entry]
            for among in [*offers, self.likeness.catalog.units] if offers else ():
                if respell(self.line, at, among, self.likeness):
                    return

    def _skip_filler(self, token: Token) -> bool:
        """Passes over a word that adds nothing where it stands, and says whether it did."""
        after = self._next()
        is_label = token.says("options", "category") or bool(token.means.choices)
        if is_label and after.kind == "price" and self.holder.parent and not self.heads and self._next(1).is_mark(":"):
            self.label_price, self.at = after, self.at + 1
            return True
        if self._is_before_subject():
            return token.says(*FILLERS) or bool(token.means.tags or token.means.choices)
        if token.says("teams") and self.heads and not self.joint:
            # "2 sniper teams" counts teams, whatever the name alone would count.
            for figure in self.open[-1].figures:
                figure.token.kind = "count" if figure.token.kind == "bare" else figure.token.kind
            return True
        if token.says("total"):
            return after.is_figure or self._next(1).is_figure or self._next(-2).is_figure
        if token.says("the"):
            return after.kind != "mark"
        if token.says("no-options"):
            return self.open[-1] is self._head() and not self._head().options
        if is_label and after.is_mark(":") and is_label_end(self.line, self.at):
            # A label with only a figure speaks of something that it does not name.
            return not self._next(1).is_figure or self._next(2).kind != "mark"
        return token.says("teams") and (after.kind in ("size", "models", "round") or after.resource is not None)

    def _read_mark(self, token: Token) -> None:
        """Notes how a sign joins the next name to the last, and opens or closes a bracket."""
        self.is_past_colon |= token.text == ":"
        self.joint = "" if token.text in CLOSERS else _JOINTS.get(token.text, "comma")
        if token.text in OPENERS:
            self.brackets.append(len(self.open) if self.heads else 1)
        elif token.text in CLOSERS and self.brackets:
            del self.open[max(self.brackets.pop(), 2 if self.heads else 1) :]
            self.closed = self.open[-1]

    def _read_figure(self, token: Token) -> None:
        """Keeps a figure for the name that follows it, or gives it to the name before it or to the line's head."""
        after = self._next(1 if self._next().says("the") else 0)
        is_before_name = after.is_entry or after.kind == "unknown" or after.means.gear
        if token.kind == "number" and self._next().says("with") and (self.joint or not self.heads):
            self.waiting.append(replace(token, kind="count"))
            self.is_for_some, self.carriers = True, token.value if self.layout.is_export else None
        elif token.kind == "by" and self.joint and after.is_entry:
            self.waiting.append(replace(token, kind="times"))
        elif is_before_name and token.kind in ("number", *_COUNTING):
            self.waiting.append(replace(token, kind="bare") if token.kind == "number" else token)
        elif self._is_before_subject() or (token.kind == "times" and after.kind == "number" and self._next(1).is_entry):
            # Square brackets make a number a size or a price only after a name.
            self.waiting.append(replace(token, kind="number") if token.kind == "square" else token)
        elif self._next(-2).is_mark("=") or any(self._next(ahead).says("total") for ahead in (-3, -2, 0)):
            self._give(
                self._head(), replace(token, kind="sum") if token.kind in ("number", "square", "price") else token
            )
        else:
            is_apart = self.joint == "cell" or (self.joint == "comma" and token.kind not in ("price", "square"))
            self._give(self._head() if is_apart else self.open[-1], token)

    def _give(self, draft: SelectionDraft, token: Token) -> None:
        """Gives a draft a figure, or a name of its own. With only the list to take it, it is left waiting."""
        if not draft.parent:
            self.waiting.append(token)
        elif token.is_figure:
            kind = token.kind
            if draft.line is not self.line:  # A line below may say again what the unit's own line says.
                kind = {"models": "listed", "price": "sum" if self.layout.is_export else kind}.get(kind, kind)
            elif not draft.parent.parent:
                kind = self.layout.figures.get(kind, kind)
            draft.figures.append(Figure(self.line, token if kind == token.kind else replace(token, kind=kind)))
        elif may_be_options(token.text, draft.entry, self.likeness.vocabulary):
            advice = Message('leave out the quotes if it is an option, or write name = "{text}"', text=token.text)
            raise UnclearError(Message('"{text}" could be a name or an option', text=token.text), advice)
        else:
            give_name(draft, self.line, token)

    def _read_name(self, token: Token) -> None:
        """Reads a name as a unit or an option, as the unit's own models, as a mention, or as unknown words."""
        takers = self._takers() if self.heads or self.holder.parent else [self.holder]
        if self.heads and self.holder.entry is self.likeness.catalog.list_options and not self.brackets:
            takers.append(self.holder)  # A line holds one unit, but it may hold several of the list's choices.
        # What none of them offers is refused by the one that it was most likely meant for.
        nearest = self.open[-1] if self.joint in ("", "with") else takers[-1]
        # Once, below a unit or after its colon, its own name may stand for its models or its weapon.
        may_repeat = not nearest.is_named_again and (nearest.line is not self.line or self.is_past_colon)
        is_own_name = nearest.entry in token.means.entries
        model_counts = (["times"], ["bare"]) if self.layout.is_export else (["times"],)
        if offering := [draft for draft in takers if draft.offered(token)]:
            self._add(self._choose_holder(offering, token), token)
        elif is_own_name and may_repeat and [figure.kind for figure in self.waiting] in model_counts:
            self._name_again(nearest, token)
            # An export may list the models in several groups, which add up.
            groups = [one for one in nearest.figures if one.token.kind == "listed" and self.layout.is_export]
            models = self.waiting[0].value + sum(one.token.value for one in groups)
            nearest.figures = [one for one in nearest.figures if one not in groups]
            self._give(nearest, replace(self.waiting.pop(), kind="listed", value=models))
        elif is_mention(token, nearest) and (may_repeat or not is_own_name):
            if is_own_name:
                self._name_again(nearest, token)
            self._read_mention(nearest, token)
        else:
            first = self.at - 1
            phrase = token if token.is_entry else self._read_phrase(token)
            units = [word for word in self.line.tokens[first : self.at] if word.is_unit and word is not self.subject]
            alike = self.likeness.named(phrase.text) if phrase.kind == "unknown" and not units else None
            if (units := units or ([phrase] if alike and alike.is_unit else [])) and nearest.parent:
                wording = Message(
                    "this line holds two units, {first} and {second}",
                    first=nearest.lineage()[0].title,
                    second=units[0].text,
                )
                raise UnclearError(wording, Message("give each unit a line of its own"))
            self._add(nearest, phrase)
        self._read_profile(token, nearest)

    def _name_again(self, draft: SelectionDraft, token: Token) -> None:
        """Notes that a unit's own name stands among its options. With no price, that could be a second unit."""
        is_priced = self.layout.is_export or any(figure.token.kind in ("price", "square") for figure in draft.figures)
        needs_size = draft.entry is not None and not draft.entry.size.default
        if token is self.subject and draft.line is not self.line and not (is_priced or needs_size):
            wording = Message("{name} could be a part of the unit above or another unit", name=token.text)
            raise UnclearError(wording, Message("delete it, or write it as the unit above is written"))
        draft.is_named_again = not self.layout.is_export or bool(token.means.gear)

    def _choose_holder(self, offering: list[SelectionDraft], token: Token) -> SelectionDraft:
        """Chooses among the drafts that offer an option, which are innermost first."""
        if offering[0] is self.closed and self.joint == "comma":
            offering = offering[1:] or offering
        if self.joint == "comma" and (self.brackets or token.kind == "literal"):
            return offering[-1]
        if len(offering) > 1 and self.joint not in ("", "with") and token.kind != "literal":
            names = {"option": token.text, "inner": offering[0].title, "outer": offering[1].title}
            advice = Message('write "{inner} ({option})", or put {option} before {inner}', **names)
            raise UnclearError(Message('"{option}" could belong to {inner} or to {outer}', **names), advice)
        return offering[0]

    def _add(self, holder: SelectionDraft, token: Token) -> None:
        """Adds a draft to the holder, with the figures and quotes that were waiting for its name."""
        draft = holder.add(self.line, token, holder.offered(token))
        is_loose_end = self.joint == "comma" and holder not in (self.holder, self._head()) and not self.brackets
        draft.is_for_some = self.is_for_some or (is_loose_end and any(f.kind in _COUNTING for f in self.waiting))
        self.open[self.open.index(holder) + 1 :] = [draft]
        if holder is self.holder:
            self.heads.append(draft)
        for earlier in self.waiting:
            self._give(draft, earlier)
        self.waiting, self.joint, self.is_for_some = [], "", False

    def _read_phrase(self, first: Token) -> Token:
        """Reads from a word that is not understood to the next separator, as the word may change what follows it."""
        start, end = (self.waiting[0] if self.waiting else first).start, first.end
        self.waiting = []
        while self.at < len(self.line.tokens):
            token = self._next()
            is_glued = token.start == end and (token.is_figure or token.is_mark("-"))
            if not is_glued and (token.is_figure or token.kind == "mark" or token.says("with", "and")):
                break
            self.at, end = self.at + 1, token.end
        return Token("unknown", self.line.between(start, end), start, end)

    def _read_mention(self, draft: SelectionDraft, token: Token) -> None:
        """Reads gear, a rule or a tag with its number, as in `9x Rifle` or `Transport (5)`."""
        numbers, self.waiting, self.is_for_some = self.waiting, [], False
        if self._next().kind == "by" or (token.means.rules and self._next().kind in ("number", "round")):
            numbers.append(self._next())
            self.at += 1
        start, end = min(part.start for part in (token, *numbers)), max(part.end for part in (token, *numbers))
        whole = replace(token, text=self.line.between(start, end), start=start, end=end)
        value = whole.text if len(numbers) > 1 else numbers[0].value if numbers else None
        value = self.carriers if value is None and token.means.gear else value
        draft.mentions.append(Mention(self.line, whole, value))

    def _read_profile(self, name: Token, draft: SelectionDraft) -> None:
        """Takes the stats in brackets after a weapon's name, if there are any, as a mention."""
        if name.means.gear and (end := end_of_profile(self.line, self.at)):
            start, self.at = self._next().start, end
            text = self.line.between(start, self._next(-1).end)
            profile = Token("profile", text, start, self._next(-1).end, name.means)
            (draft if draft.parent else self._head()).mentions.append(Mention(self.line, profile, None))


def may_be_options(name: str, entry: Entry | None, vocabulary: Vocabulary) -> bool:
    """Says whether a name in quotes could as well be read as options of the entry, or as its count."""
    tokens = read_tokens(name, vocabulary, with_quotes=False)
    is_offered = entry and any(option.id in entry.options for token in tokens for option in token.means.entries)
    is_count = any(token.kind in ("times", "by") for token in tokens)
    return bool(is_offered or is_count) and all(token.kind != "unknown" for token in tokens)

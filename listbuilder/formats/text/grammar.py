"""One line of a unit or of its options.

    line      = item {separator item}
    item      = {figure} name {figure | "own name"}  |  "(" line ")"  |  property  |  mention
    property  = (stat | link | notes) [":" | "=" | "->"] value

Words that are none of these become an option that the catalog does not know, so that they can never pass.
"""

from dataclasses import replace

from listbuilder.catalog.model import Choice, Entry, Gear, Rule, Tag
from listbuilder.files.decoding import clean_line
from listbuilder.formats.text.drafts import Draft, Mention, Stated
from listbuilder.formats.text.figures import read_tokens
from listbuilder.formats.text.lexicon import Lexicon
from listbuilder.formats.text.lines import Line, UnclearError
from listbuilder.formats.text.properties import read_property
from listbuilder.formats.text.spelling import MOST_NAME_WORDS, Speller
from listbuilder.formats.text.subjects import FILLERS, respell, subject_of
from listbuilder.formats.text.tokens import CLOSERS, DASHES, OPENERS, Kind, Token

_CELL_MARKS = frozenset("\t|")


class TooDeepError(Exception):
    """Options nest past the limit."""


class LineReader:
    """Adds what a line says to `holder`: to the list for a unit's line, or to a unit for a line below it."""

    def __init__(self, line: Line, holder: Draft, lexicon: Lexicon, speller: Speller, most_depth: int) -> None:
        self.line, self.holder, self.lexicon, self.speller = line, holder, lexicon, speller
        self.most_depth = most_depth
        self.at = 0
        self.heads: list[Draft] = []  # What the line adds to the holder itself.
        self.open = [holder]  # What the next option may belong to, outermost first.
        self.brackets: list[int] = []  # How many were open at each opening bracket.
        self.closed: Draft | None = None  # The last whose options were listed in brackets.
        self.joint = ""  # What parts the last name from this token: nothing, "with", "dash", "comma" or "cell".
        self.waiting: list[Token] = []  # Figures and an own name, for a name that is yet to come.
        self.is_for_some = False
        self.is_past_colon = False
        self.subject = subject_of(line)

    def read(self) -> list[Draft]:
        tokens = self.line.tokens
        while self.at < len(tokens):
            if end := read_property(self.line, self.at, self._takers()):
                self.at, self.joint = end, "comma"
                continue
            self._respell()
            token = tokens[self.at]
            self.at += 1
            if token.is_figure:
                self._figure(token)
            elif token.kind == "quote":
                self._own_name(token)
            elif token.kind == "mark" and token.text != "*":
                self._mark(token)
            elif token.says("with", "and") and self.at < len(tokens):
                self.joint = "with" if token.says("with") else "comma"
            elif not self._is_filler(token):
                self._name(token)
        if self.waiting:
            raise UnclearError(f'it is not clear what "{self.waiting[0].text}" belongs to', "put it beside a name")
        return self.heads

    @property
    def _head(self) -> Draft:
        return self.heads[-1] if self.heads else self.holder

    @property
    def _is_before_subject(self) -> bool:
        return self.subject is not None and self._next(-1).start < self.subject.start

    def _takers(self) -> list[Draft]:
        """Those that may take what comes next, innermost first. Only a line's first name can be a unit."""
        floor = self.brackets[-1] - 1 if self.brackets else 0
        return [draft for draft in reversed(self.open[floor:]) if draft.parent]

    def _respell(self) -> None:
        """Ahead of a figure too, which must know whether a name follows it."""
        at = self.at + self._next().is_figure
        if any(token.kind == "unknown" for token in self.line.tokens[at : at + MOST_NAME_WORDS]):
            for taker in self._takers():
                if taker.entry and respell(self.line, at, taker.entry.options, self.speller):
                    return

    def _next(self, ahead: int = 0) -> Token:
        index = self.at + ahead
        return self.line.tokens[index] if 0 <= index < len(self.line.tokens) else Token("mark", "\n", 0, 0)

    def _is_filler(self, token: Token) -> bool:
        """Words that add nothing where they stand. Anywhere else they may mean something, and are not understood."""
        after = self._next()
        if self._is_before_subject:
            return token.says(*FILLERS) or bool(token.find(Tag) or token.find(Choice))
        if token.says("teams") and self.heads and not self.joint:
            # "2 sniper teams" counts teams, whatever the name alone would count.
            draft = self.open[-1]
            draft.figures = [_with_kind(figure, "bare", "times") for figure in draft.figures]
            return True
        if token.says("total"):
            return after.is_figure or self._next(1).is_figure or self._next(-2).is_figure
        if token.says("the"):
            return after.kind != "mark"
        if token.says("no-options"):
            return self.open[-1] is self._head and not self._head.options
        is_label = token.says("options", "category") or (bool(token.find(Choice)) and not token.is_entry)
        if is_label and after.is_mark(":"):  # With only a figure, it speaks of something that it does not name.
            return not self._next(1).is_figure or self._next(2).kind != "mark"
        return token.says("teams") and (after.kind == "size" or after.resource is not None)

    def _mark(self, token: Token) -> None:
        self.is_past_colon |= token.text == ":"
        if token.text in OPENERS:
            self.brackets.append(len(self.open) if self.heads else 1)
            self.joint = "with"
        elif token.text in CLOSERS:
            if self.brackets:
                del self.open[max(self.brackets.pop(), 1 + bool(self.heads)) :]
                self.closed = self.open[-1]
            self.joint = ""
        elif token.text in _CELL_MARKS:
            self.joint = "cell"
        else:
            self.joint = "with" if token.text == ":" else "dash" if token.text in DASHES else "comma"

    def _figure(self, token: Token) -> None:
        after = self._next(1 if self._next().says("the") else 0)
        is_counting = token.kind in ("number", "bare", "times")
        leads = after.is_entry or after.kind == "unknown" or bool(after.find(Gear))
        if token.kind == "number" and self._next().says("with") and (self.joint or not self.heads):
            self.waiting.append(replace(token, kind="times"))
            self.is_for_some = True
        elif token.kind == "by" and self.joint and after.is_entry:
            self.waiting.append(replace(token, kind="times"))
        elif is_counting and leads:
            self.waiting.append(replace(token, kind="bare") if token.kind == "number" else token)
        elif self._is_before_subject or (token.kind == "times" and after.kind == "number" and self._next(1).is_entry):
            # Brackets make a number a size or a price only after a name.
            self.waiting.append(replace(token, kind="number") if token.kind == "square" else token)
        else:
            before = self._next(-2)
            is_sum = before.is_mark("=") or any(near.says("total") for near in (before, self._next(-3), self._next()))
            is_apart = self.joint == "cell" or (self.joint == "comma" and token.kind not in ("price", "square"))
            if is_sum and token.kind in ("number", "square"):
                token = replace(token, kind="price")
            (self._head if is_sum or is_apart else self.open[-1]).state(self.line, token)

    def _own_name(self, token: Token) -> None:
        if self._is_before_subject:
            self.waiting.append(token)
        else:
            self._give_name(self._head if self.joint else self.open[-1], token)

    def _give_name(self, draft: Draft, token: Token) -> None:
        if lists_options(token.text, draft.entry, self.lexicon):
            advice = f'leave out the quotes if it is an option, or write name = "{token.text}"'
            raise UnclearError(f'"{token.text}" could be a name or an option', advice)
        if draft.name is not None:
            raise UnclearError(f"{draft.title} is given two names", 'keep one, or write notes = "…"')
        draft.name = clean_line(token.text)
        draft.spans["name",] = self.line.span(token)

    def _name(self, token: Token) -> None:
        takers = self._takers() if self.heads or self.holder.parent else [self.holder]
        # What none of them offers is refused by the one that it was most likely meant for.
        outermost = takers[-1] if takers else self.holder
        nearest = self.open[-1] if self.joint in ("", "with") else outermost
        offering = [draft for draft in takers if draft.offered(token)]
        if offering:
            self._add(self._choose(offering, token), token)
        elif self._lists_models(nearest, token):
            nearest.lists_its_models = True
            nearest.state(self.line, replace(self.waiting.pop(), kind="size"))
        elif not _is_mention(token, nearest):
            self._add(nearest, token if token.is_entry else self._phrase(token))
        else:
            self._mention(nearest, token)

    def _lists_models(self, draft: Draft, token: Token) -> bool:
        """Once, and below the unit or after its colon. Anywhere else its name may be a second unit."""
        is_inside = draft.line is not self.line or self.is_past_colon
        is_counted = [figure.kind for figure in self.waiting] == ["times"]
        return draft.entry in token.find(Entry) and is_counted and is_inside and not draft.lists_its_models

    def _choose(self, offering: list[Draft], token: Token) -> Draft:
        if offering[0] is self.closed and self.joint == "comma":
            offering = offering[1:] or offering
        if self.brackets and self.joint == "comma":
            return offering[-1]
        if len(offering) > 1 and self.joint not in ("", "with") and token.kind != "literal":
            inner, outer = offering[0].title, offering[1].title
            advice = f'write "{inner} ({token.text})", or put {token.text} before {inner}'
            raise UnclearError(f'"{token.text}" could belong to {inner} or to {outer}', advice)
        return offering[-1] if token.kind == "literal" and self.joint == "comma" else offering[0]

    def _add(self, holder: Draft, token: Token) -> None:
        offered = holder.offered(token)
        entry = offered[0] if len(offered) == 1 else None
        named = offered or token.find(Entry)
        is_known = len(named) == 1 and token.kind != "literal"
        draft = holder.add(named[0].id if is_known else clean_line(token.text), entry, self.line, token)
        is_counted = any(figure.kind in ("bare", "times") for figure in self.waiting)
        is_loose_end = self.joint == "comma" and holder is not self.holder and holder not in self.heads[-1:]
        draft.is_for_some = self.is_for_some or (is_counted and is_loose_end and not self.brackets)
        del self.open[self.open.index(holder) + 1 :]
        self.open.append(draft)
        if len(self.open) > self.most_depth:
            raise TooDeepError
        if holder is self.holder:
            self.heads.append(draft)
        waiting, self.waiting, self.joint, self.is_for_some = self.waiting, [], "", False
        for earlier in waiting:
            if earlier.kind == "quote":
                self._give_name(draft, earlier)
            else:
                draft.state(self.line, earlier)

    def _phrase(self, first: Token) -> Token:
        """From a word that is not understood to the next separator, as the word may change what follows it."""
        start = self.waiting[0].start if self.waiting else first.start
        self.waiting, end = [], first.end
        while self.at < len(self.line.tokens):
            token = self._next()
            is_glued = token.start == end and (token.is_figure or token.is_mark("-"))
            if not is_glued and (token.is_figure or token.kind == "mark" or token.says("with", "and")):
                break
            self.at, end = self.at + 1, token.end
        return Token("unknown", self.line.raw[start:end], start, end)

    def _mention(self, draft: Draft, token: Token) -> None:
        numbers, self.waiting = self.waiting, []
        after = self._next()
        if after.kind == "by" or (token.find(Rule) and after.kind in ("number", "size")):
            numbers.append(after)
            self.at += 1
        start, end = min(part.start for part in (token, *numbers)), max(part.end for part in (token, *numbers))
        whole = replace(token, text=self.line.raw[start:end], start=start, end=end)
        value = whole.text if len(numbers) > 1 else numbers[0].value if numbers else None
        draft.mentions.append(Mention(self.line, whole, value))
        self.is_for_some = False


def lists_options(text: str, entry: Entry | None, lexicon: Lexicon) -> bool:
    """Whether a name in quotes could as well be read as options of the entry."""
    tokens = read_tokens(text, lexicon, with_quotes=False)
    is_offered = any(entry and option.id in entry.options for token in tokens for option in token.find(Entry))
    return is_offered and all(token.kind != "unknown" for token in tokens)


def _is_mention(token: Token, draft: Draft) -> bool:
    """A name that is also an option's is one only where the gear is the selection's own."""
    if any(isinstance(meaning, Entry) for meaning in token.exact):
        return any(draft.entry and gear.id in draft.entry.gear for gear in token.find(Gear))
    return bool(token.find(Gear) or token.find(Rule) or token.find(Tag))


def _with_kind(figure: Stated, old: str, new: Kind) -> Stated:
    return Stated(figure.line, replace(figure.token, kind=new)) if figure.token.kind == old else figure

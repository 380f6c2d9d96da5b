"""Which unit or option some words are a slip of the pen from."""

from functools import cached_property

from listbuilder.catalog.model import Catalog, Entry, Index
from listbuilder.formats.text.words import base_forms, known_languages
from listbuilder.names import fold

MOST_NAME_WORDS = 3  # In a misspelt name.
_LETTERS_A_SLIP = 4
_MOST_SLIPS = 3
_MOST_GUESSES = 500  # In one text, as each looks at every name. Later slips are still errors.


class Speller:
    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        self._near: dict[tuple[str, bool], Entry | None] = {}
        self._guesses = 0

    def meant(self, typed: str, among: Index[Entry], is_whole: bool) -> Entry | None:
        """Only one that `check` would refuse these words for, and suggest in their place."""
        self._guesses += 1
        if self._guesses > _MOST_GUESSES:
            return None
        folded, languages = fold(typed), known_languages(self.catalog.languages)
        forms = [folded, *(stem + end for language in languages for stem, end in base_forms(folded, language))]
        near = {self.nearest(form, is_whole) for form in forms} - {None}
        suggested = among.nearest(typed) if near and not self.catalog.entries.matches(typed) else None
        return suggested if suggested in near else None

    def nearest(self, folded: str, is_whole: bool) -> Entry | None:
        """Within a sentence, too many everyday words are one letter from a name unless they also start alike."""
        from rapidfuzz import distance, process  # A list with no unknown word need not wait for it to load.

        if (folded, is_whole) not in self._near:
            spellings = self._spellings if is_whole else self._by_initial.get(folded[:1], [])
            slips = min((len(folded) + is_whole) // _LETTERS_A_SLIP, _MOST_SLIPS)
            found = process.extractOne(folded, spellings, scorer=distance.OSA.distance, score_cutoff=slips)
            is_near = found is not None and found[1] <= len(found[0]) // _LETTERS_A_SLIP
            self._near[folded, is_whole] = self.catalog.entries.by_spelling[found[0]][0] if found and is_near else None
        return self._near[folded, is_whole]

    def starting_with(self, folded: str) -> Entry | None:
        spellings = (spelling for spelling in self._by_initial.get(folded[:1], ()) if spelling.startswith(folded))
        return next((self.catalog.entries.by_spelling[spelling][0] for spelling in spellings), None)

    @cached_property
    def _spellings(self) -> list[str]:
        return list(self.catalog.entries.by_spelling)

    @cached_property
    def _by_initial(self) -> dict[str, list[str]]:
        spellings: dict[str, list[str]] = {}
        for spelling in self._spellings:
            spellings.setdefault(spelling[:1], []).append(spelling)
        return spellings

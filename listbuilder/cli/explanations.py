"""Holds what `listbuilder explain` says about each built-in problem code: a summary, and then what to do."""

from listbuilder.messages import Message

EXPLANATIONS: dict[str, tuple[Message, Message]] = {
    # An army breaks a rule.
    "over-limit": (
        Message("The list costs more than its limit."),
        Message(
            "Every unit is counted with its options, as many times as its count. Spending less than the limit is "
            "legal. `listbuilder fix` shows the smallest changes that bring a list under it."
        ),
    ),
    "invalid-limit": (
        Message("The list has no limit, or one that its game does not offer."),
        Message(
            "Write one of the game's limits at the top of the list, as in `limit = 300`. For a game of another "
            "size, also add `friendly = true`; or whoever checks it may give --limit."
        ),
    ),
    "friendly-limit": (
        Message("The list is for a friendly game, at a limit that the game does not offer."),
        Message("This is only a warning, and a label on the printout. Every other rule still holds, at that limit."),
    ),
    "unchecked-restriction": (
        Message("A restriction was not checked, because it needs a limit and the list has none."),
        Message(
            "This is a warning: the list may still break that restriction. Give the list a limit, as in `limit = "
            "300`, or check it with --limit."
        ),
    ),
    "hidden-entry": (
        Message("BattleScribe data does not offer this selection where it stands."),
        Message("The message names the facts of the list that hide it. Change those, or remove the selection."),
    ),
    "data-message": (
        Message("BattleScribe data raises an error or a warning of its own."),
        Message("The words are those of the data's authors. The help line names the facts of the list that raise it."),
    ),
    "unsupported-feature": (
        Message("BattleScribe data or a roster uses something that listbuilder does not understand."),
        Message(
            "It could change this list's cost or legality, so the list is not called legal. Check the list in the "
            "program that the data was written for."
        ),
    ),
    "missing-catalogue": (
        Message("A catalogue that the list needs is not among the game's data."),
        Message("Download all the data for the game, and keep its files together in one folder or zip."),
    ),
    "dangling-link": (
        Message("BattleScribe data links to an entry that it does not define."),
        Message("This is only a warning: that entry is not on offer. A later revision of the data may mend it."),
    ),
    "other-revision": (
        Message("A roster was saved with another revision of its data."),
        Message("This is only a warning. The verdict follows the data that it was checked with."),
    ),
    "stored-text": (
        Message("A roster stores names or profiles that the data does not give."),
        Message("This is only a warning. What a roster stores is never trusted, and printouts follow the data."),
    ),
    "empty-list": (
        Message("The list has no units."),
        Message("Add one, or let `listbuilder complete` suggest a whole army."),
    ),
    "unknown-unit": (
        Message("The catalog has no such unit, or does not offer it to this list."),
        Message(
            "A unit may be named by its id, or by a name or alias in any of the catalog's languages. A near miss "
            "is never guessed at. The line stays in the list until you correct or remove it; `listbuilder catalog"
            " show` lists the units."
        ),
    ),
    "unknown-option": (
        Message("There is no such option, or this unit cannot take it."),
        Message(
            "An option is looked up among those of the unit or option that holds it. Some are offered only on a "
            "condition, which the message gives. The option stays in the list until you correct or remove it."
        ),
    ),
    "too-many-options": (
        Message(
            "An option is taken too often, two options exclude each other, or they replace more gear than there is."
        ),
        Message("Remove one of the options that the problem points at. Until then, all of them are charged in full."),
    ),
    "too-few-options": (
        Message("A unit lacks an option that it must take."),
        Message("Add one of the options that the help line names."),
    ),
    "too-many-units": (
        Message("The list has more copies of a unit than the game allows."),
        Message("Lower its count, or remove a copy."),
    ),
    "too-few-units": (
        Message("The list lacks a unit that it must have."),
        Message("Add the unit that the help line names."),
    ),
    "wrong-faction": (
        Message("A unit or an option belongs to another faction."),
        Message("Remove it, change the faction, or move it into a force of its own faction."),
    ),
    "unknown-force": (
        Message("A force is of no known kind, or a unit names a force that the list does not have."),
        Message("Correct the name. Where several forces are of one kind, give each a name of its own."),
    ),
    "wrong-force": (
        Message("A unit or a force does not stand in the kind of force that it must."),
        Message("Move it to where the message says, and add that force if the list has none."),
    ),
    "too-many-forces": (
        Message("There are more forces of one kind than the game allows."),
        Message("Move the units out of one of them, and remove it."),
    ),
    "too-few-forces": (
        Message("A force that the game requires is missing."),
        Message("Add the force that the help line names."),
    ),
    "invalid-size": (
        Message("A unit or team has no size, or one that it cannot have."),
        Message(
            "`size` is the number of models in one unit, and `count` the number of such units. A unit that comes "
            "in several sizes may have no default, so the list must say which."
        ),
    ),
    "invalid-stat": (
        Message("A stat that the list fills in is missing or not valid, or is not the list's to give."),
        Message("Stats go in the unit's `stats` table. The help line says which values are valid."),
    ),
    "invalid-link": (
        Message("A link between units is missing, leads nowhere, or joins units that do not qualify."),
        Message(
            "A link gives the `name` of exactly one other unit, whose count is 1. The catalog says who may link "
            "to whom, and how many may."
        ),
    ),
    "banned": (
        Message("The event or the house rules ban this unit or option."),
        Message("Remove it. A ban on a tag covers all that has the tag."),
    ),
    "wrong-catalog": (
        Message("The list is for another game than the one that it is checked against."),
        Message(
            "A list is accepted by its own catalog, and by house rules that extend it. Correct the list's "
            "`catalog`, or the --catalog or --event that was given."
        ),
    ),
    "formula-error": (
        Message("One of the catalog's formulas fails on this list, so the list cannot be called legal."),
        Message(
            "The fault is in the catalog, such as a division by zero or a missing row in a table. Send the list "
            "to its author."
        ),
    ),
    # A list's own text is in doubt.
    "unread-line": (
        Message("A line of a text list was not understood, so the list cannot be called legal."),
        Message(
            "Correct the line. In a list saved as TOML it stands under `unread`: put what it means into the list,"
            " then delete it from there."
        ),
    ),
    "skipped-line": (
        Message("A line of a text list was taken for a title, a greeting or a signature."),
        Message("Make sure that the line is no part of the army. It is only a warning."),
    ),
    "not-owned": (
        Message("The list needs more models of some kind than the collection has."),
        Message("Field fewer, or add the models to the collection. It is only a warning."),
    ),
    "price-mismatch": (
        Message("The list states a price or a total that is not the true one."),
        Message("The true price decides the verdict. A difference often means that an option or a size was left out."),
    ),
    "price-changed": (
        Message("A price is not what it was when the list was saved."),
        Message(
            "The catalog has changed since. Today's price decides the verdict; saving the list again clears the "
            "warning."
        ),
    ),
    # A file cannot be read or written.
    "cannot-read": (
        Message("A file is missing, or the system does not let it be read."),
        Message("Check its name, its folder and its permissions."),
    ),
    "cannot-write": (
        Message("A file or the output could not be written."),
        Message(
            "A file that was there before is unchanged. The disk may be full, the folder read-only, or the file "
            "open in another program."
        ),
    ),
    "would-replace": (
        Message("The output would replace an input, or a file that may be somebody's list."),
        Message("Choose another name, or add --force."),
    ),
    "bad-encoding": (
        Message("The file is not text, or has damaged characters."),
        Message("Open it in a text editor and save it as UTF-8."),
    ),
    "bad-syntax": (
        Message("The file is not valid TOML."),
        Message(
            'Text goes in straight "quotes", the items of a list are parted by commas, and each key is given '
            "once. The slip may be on the line above the one shown."
        ),
    ),
    "unknown-key": (
        Message("The file has a key that means nothing in that place."),
        Message(
            "It is never skipped, as it may be a misspelling of one that matters. Correct it, or make the line a "
            "comment with #."
        ),
    ),
    "duplicate-key": (
        Message("Two keys differ only in letter case."),
        Message("One would hide the other. Spell both alike, or remove one."),
    ),
    "missing-key": (Message("A key that is needed is not there."), Message("Add the key that the message names.")),
    "bad-value": (
        Message("A key has a value of the wrong kind, or out of range."),
        Message("Write numbers without separators, as in 1000. A count is a whole number, 1 or more."),
    ),
    "newer-format": (
        Message("The file was made by a newer version of listbuilder."),
        Message("Update listbuilder. The file has not been changed."),
    ),
    "too-large": (
        Message("An input is past one of the size limits."),
        Message("The limits are far above real use, and the message names the one that was passed."),
    ),
    "unknown-catalog": (
        Message("The list names no game, or one that cannot be found."),
        Message(
            "`listbuilder catalog list` shows the games. A list's catalog path is followed only from a TOML file "
            "on disk; otherwise give --catalog."
        ),
    ),
    # A catalog or an event has a mistake.
    "unknown-reference": (
        Message("An id is used that nothing defines."),
        Message("Correct its spelling, or add the definition. Tags, stats, gear and rules must all be defined."),
    ),
    "bad-formula": (
        Message("A formula is not valid, or reads something that is not there in its place."),
        Message("Ids go in 'single quotes'. The catalog reference lists every function."),
    ),
    "cycle": (
        Message("A definition depends on itself."),
        Message(
            "A formula needs its own result, directly or through other formulas. Change one of those that the "
            "message names."
        ),
    ),
    "min-above-max": (
        Message("A minimum is above its maximum, so nothing could satisfy both."),
        Message("Correct one of them. An option's or a choice's max is 1 unless stated."),
    ),
    "name-clash": (
        Message("Two definitions or catalogs share an id or a name."),
        Message("Rename one. Units, options, choices and tags share one set of ids."),
    ),
    "similar-id": (
        Message("An event or a house rule defines a new id that is close to an existing one."),
        Message("This is a warning: the existing definition is unchanged. To change it, use its exact id."),
    ),
    # `catalog lint` and `catalog test` report these.
    "never-legal": (
        Message("No legal list can hold this unit or option."),
        Message(
            "The message gives the reason, such as a price above a cap at every limit on offer. It may be meant, "
            "for games of other sizes. Only what can be proved is reported."
        ),
    ),
    "unused": (
        Message("Nothing uses this definition, or a formula asks about a tag or stat that nothing has."),
        Message("List it where it belongs, or remove it."),
    ),
    "no-effect": (
        Message("This key does nothing where it stands."),
        Message(
            "For example, `adds` changes an option's parent, so it does nothing on a unit that is never an option."
        ),
    ),
    "doubtful-price": (
        Message("A price looks like a slip."),
        Message(
            "The unit has no price, the same price at every size, or a `cost` on top of prices by size. If that "
            "is meant, leave it."
        ),
    ),
    "doubtful-formula": (
        Message("A formula does not ask what it seems to, so a restriction may never fail."),
        Message("The help line gives the likely meaning. Add a list that should fail to tests.toml, to be sure."),
    ),
    "unknown-placeholder": (
        Message("A word in curly brackets is never filled in."),
        Message("A restriction's message and help may use `unit`, and with a measure also `actual` and `allowed`."),
    ),
    "missing-translation": (
        Message("A text lacks one of the catalog's languages."),
        Message("Players of that language see the English."),
    ),
    "unlisted-language": (
        Message("A text has a language that the catalog does not list."),
        Message("Correct the code, or add it to `languages`."),
    ),
    "misspelt-id": (
        Message("House rules define something new under nearly the id of something old."),
        Message("To change the old one, use its exact id."),
    ),
    "test-failed": (
        Message("A list in tests.toml, or an example, did not get the result expected of it."),
        Message("Either the catalog or the expectation is wrong; the message gives both results."),
    ),
    "no-attacks": (
        Message("The game's catalog describes no attacks, so there are no odds to work out."),
        Message("Attacks are a part of the catalog. Its author can add them, and so can house rules."),
    ),
    "no-tests": (
        Message("The catalog has neither a tests.toml nor example lists."),
        Message("`listbuilder catalog new` writes a catalog that shows both."),
    ),
    # A submission or an event as a whole has a problem.
    "empty-file": (
        Message("The file, cell or message holds nothing."),
        Message("Ask the player to send the list again."),
    ),
    "damaged-file": (
        Message("A zip, document, spreadsheet or e-mail cannot be opened."),
        Message("It may be cut short or have a password. Ask the player for the list as plain text."),
    ),
    "unknown-format": (
        Message("The file is of a kind that holds no readable list, such as a photo."),
        Message("Ask the player for the list as plain text, or type it in as a text file named after them."),
    ),
    "no-list": (
        Message("No list was found here."),
        Message(
            "A folder or zip may be empty, and a scanned PDF has no text. Ask the player for the list as plain text."
        ),
    ),
    "several-lists": (
        Message("The file holds several lists, and this command takes one."),
        Message("`listbuilder check` and `listbuilder event report` read them all."),
    ),
    "unclear-column": (
        Message("It is not clear which columns of a spreadsheet hold the players and the lists."),
        Message("Name them with --player-column and --list-column, by heading or letter."),
    ),
    "bad-row": (
        Message("A row of a spreadsheet cannot be read as one submission."),
        Message("Correct the row that the message names."),
    ),
    "wrong-version": (
        Message("The event pins another version of the catalog than the one installed."),
        Message(
            "Use that version, so that prices are those that the players had; or change `catalog-version` in the "
            "event file."
        ),
    ),
    "duplicate-entrant": (
        Message("One player has different lists, in files, e-mails or a form's rows, and none replaces the others."),
        Message("Ask which counts, and remove the others. If they are two people, add an initial to the names."),
    ),
    "missing-entrant": (
        Message("An entrant has sent no list."),
        Message("If they have, their name is spelt otherwise: rename their file after them."),
    ),
    "unknown-entrant": (
        Message("A list is from somebody who is not among the event's entrants, or from nobody that can be told."),
        Message("Add them to `entrants`, or correct the name."),
    ),
    "replaced-entry": (
        Message("A player sent the form again, or a later e-mail under `mail-corrections`, and the later list counts."),
        Message(
            "The message says what changed. If the list needs a look, make sure that it is the whole, latest army."
        ),
    ),
    "late-entry": (
        Message("An e-mail or a form's row came after the event's deadline. The list is marked, and still counts."),
        Message("To take the mark away, use `event waive`. To refuse the list, remove it."),
    ),
    "unclear-time": (
        Message("It is not certain that a list came before the deadline: its time is unclear, or it was forwarded."),
        Message("Look at when it first came. If that was in time, use `event accept`."),
    ),
    "missing-list": (
        Message("The event asks each player for several lists, and one of them has not come."),
        Message("If it has, put its label in the name of its file."),
    ),
    "unknown-label": (
        Message("The event asks each player for several lists, and nothing says which of them this one is."),
        Message("Put the label in the name of the file or of the list."),
    ),
    "invalid-team": (
        Message("A player is in no team or in two, or a team has too few or too many players."),
        Message("Correct `[teams]` in the event file, or the team's name in the form."),
    ),
    "accepted-list": (
        Message("The organiser has looked at a list, and accepted the army as it was read."),
        Message("To undo that, delete the decision from the event file."),
    ),
    "waived-problem": (
        Message("The organiser has waived one problem for one player."),
        Message("To undo that, delete the decision from the event file."),
    ),
    "lapsed-decision": (
        Message("A decision was made on another submission or another problem than the present one, so it is void."),
        Message("Delete it from the event file, and decide again if there is still a need."),
    ),
    "cannot-decide": (
        Message("`event accept` or `event waive` found no one list or problem that it may decide on."),
        Message("Name the player, the list and the problem. An army that is not wholly known must be corrected first."),
    ),
    "not-printed": (
        Message("One list could not be printed, and is left out of the booklet."),
        Message("Export that list alone to see why."),
    ),
    "nothing-to-print": (
        Message("The sections that were left out leave no page to print."),
        Message("Drop one of the --without flags."),
    ),
}

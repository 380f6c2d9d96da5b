"""How large an input or a printout may be. Each limit is far above real use, and the docs state it."""

MEGABYTE = 1_000_000

# Files.
LIST_BYTES = 1 * MEGABYTE
CATALOG_BYTES = 10 * MEGABYTE  # This includes the files that the catalog includes or extends.
CATALOG_FILES = 200
CONTAINER_BYTES = 50 * MEGABYTE  # A container is a PDF, zip, spreadsheet, document or e-mail.
LINE_CHARACTERS = 100_000
LINK_CHARACTERS = 32_000

# The data of one BattleScribe game. The largest real ones have about 50 MB, in 100 files, with a million elements.
DATA_BYTES = 200 * MEGABYTE
DATA_FILE_BYTES = 50 * MEGABYTE
DATA_FILES = 2_000
DATA_ELEMENTS = 4_000_000  # An opening and a closing tag count as one each.
DATA_OFFERS = 20_000  # One entry or one force may offer this many entries and groups.

# One list.
UNITS = 1_000
SELECTIONS = 10_000  # Units and options count together.
COUNT = 10_000  # This bounds a size too.
NESTING = 32
NUMBER = 10**15
LIST_PROBLEMS = 10_000

# Formulas.
FORMULA_CHARACTERS = 2_000
FORMULA_DEPTH = 60
FORMULA_BITS = 256  # This bounds every numerator and denominator on the way to a result.

# Work. Files within their size limits can still multiply, as many restrictions do with many selections.
LOADING_STEPS = 1_000_000  # A step is an id or a value that a template or a choice hands on.
CHECKING_STEPS = 1_000_000  # A step is a value worked out, a selection looked at, or ten characters of a formula.

# Odds. A step is a pair of chances multiplied, and what was worked out for another pair of units is not counted again.
ODDS_STEPS = 2_000_000  # This bounds one attack of one unit on another.
ODDS_TABLE_STEPS = 20_000_000
ODDS_PAIRS = 10_000
ATTACK_PARTS = 100  # This bounds a catalog's attacks, its settings, its typical targets, and the steps of one attack.

# Zips and folders. The first two count the zips within a zip too.
ZIP_MEMBERS = 10_000
UNPACKED_BYTES = 100 * MEGABYTE
CONTAINER_NESTING = 4  # Zips and e-mails may lie this deep within one another.
FOLDER_DEPTH = 32

# All the lists of one container together. A file of few bytes can hold lists whose reports fill the memory.
CONTAINER_SELECTIONS = 500_000
CONTAINER_PROBLEMS = 100_000

# Spreadsheets and documents.
ROWS = 20_000
EMPTY_ROWS = 2**20  # Excel may save a whole sheet of them.
COLUMNS = 200
CELLS = 500_000  # Only cells that hold something count.
SHEETS = 100
XLS_BYTES = 10 * MEGABYTE  # An .xls file is not packed, and its sheets are loaded whole.
TEXT_BYTES = 20 * MEGABYTE  # This bounds a CSV file, the text of a workbook or of a zip's lists, and an XML part.
XML_ELEMENTS = 500_000
XML_ATTRIBUTES = 1_000_000
XML_DEPTH = 100  # This bounds HTML too.
HTML_TAGS = 20_000
HTML_TAG_CHARACTERS = 5_000  # A quoted value counts as one character.
HTML_STYLE_STEPS = 5_000_000  # A step is a property set, or an element looked at, by one style rule for one tag.

# PDFs whose text is read, because they carry no list or have been changed.
PDF_TEXT_PAGES = 50
PDF_DRAWING_BYTES = 2 * MEGABYTE  # This bounds the unpacked commands that draw those pages.

# E-mails.
MAIL_PARTS = 1_000
MAIL_DEPTH = 16
MAIL_LINES = 1_000_000
MAIL_HEADER_CHARACTERS = 2_000  # The rest of a longer header is ignored.
MAIL_PARSED_HEADER_CHARACTERS = 200_000  # This bounds the senders, subjects and types of all parts together.

# Printouts.
EMBLEM_CHARACTERS = 20_000
LIST_PAGES = 300
PRINTOUT_PAGES = 5_000
BROWSER_SECONDS = 120  # A browser has this long for each batch of pages.

"""How much a zip, spreadsheet, document or e-mail may hold. docs/organising.md lists these limits."""

from listbuilder.files.limits import MEGABYTE

MEMBERS = 10_000  # Files in a zip, with those of the zips within it.
UNPACKED_BYTES = 100 * MEGABYTE  # Likewise.
NESTING = 4  # Zips and e-mails within one another.
FOLDER_DEPTH = 32

# A file of few bytes can hold lists whose reports fill the memory.
SELECTIONS = 500_000  # In all the lists of one file.
PROBLEMS = 100_000  # Likewise.
LIST_PROBLEMS = 10_000

ROWS = 20_000
EMPTY_ROWS = 2**20  # Excel may save a whole sheet of them.
COLUMNS = 200
CELLS = 500_000  # That hold something.
SHEETS = 100
TEXT_BYTES = 20 * MEGABYTE  # A CSV file, the text of a workbook or of a zip's lists, or the XML of a .docx or .xlsx.
XML_ELEMENTS = 500_000
XML_ATTRIBUTES = 1_000_000
XML_DEPTH = 100

MAIL_PARTS = 1_000
MAIL_DEPTH = 16
MAIL_LINES = 1_000_000
MAIL_HEADER_CHARACTERS = 2_000

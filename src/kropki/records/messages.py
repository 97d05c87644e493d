"""Every error and warning about a record that the page may show."""

from kropki.rules.messages import MessageCode


class Place(MessageCode):
    LINE = "line {line}"
    COLUMN = "line {line}, column {column}"
    BYTE = "byte {number}"
    PROPERTY = "{text} on line {number}"
    POOLS = "the pools on line {number}"
    WRITTEN_MOVE = "move {number} ({source})"
    BEFORE_MOVES = "before the first move"
    INSIDE_MOVE = "inside move {number}"
    AFTER_MOVE = "after move {number}"
    INSIDE_VARIATION = "inside a variation"


class FileFault(MessageCode):
    FILE_EMPTY = "the file is empty"
    NOT_A_RECORD = "this is not a game record: Kropki reads its own JSON, SGF and PointsXT .sav"
    NOT_IN_COLLECTION = "there is no game {number}: the file holds {count}"
    FILE_TOO_LARGE = "the file is larger than the limit of {limit} MB"
    UNPACKED_TOO_LARGE = "unpacked, the file is larger than the limit of {limit} MB"
    OUTPUT_TOO_LARGE = "the record would be larger than the limit of {limit} MB"
    ZIP_ARCHIVE = "this is a ZIP archive: unpack it, and open a record from it"
    GZIP_TRUNCATED = "the gzip file ends too early"
    GZIP_DAMAGED = "the gzip file is damaged"
    UNKNOWN_ENCODING = "unknown encoding {encoding}: try utf-8, cp1250 or cp1251"
    WRONG_ENCODING = "this is not {encoding} text"
    SAV_HEADER_TRUNCATED = "the PointsXT file ends too early, inside its header"
    SAV_TRUNCATED = "the PointsXT file ends too early, inside move {number} of {count}"


class JsonFault(MessageCode):
    JSON_TRUNCATED = "the file ends too early"
    VALUE_EXPECTED = "a value is missing or misspelt"
    NAME_EXPECTED = "a name in double quotes is needed"
    COMMA_EXPECTED = "a comma or a closing bracket is needed"
    COLON_EXPECTED = "a colon is needed"
    TRAILING_COMMA = "there is a comma too many"
    BARE_CONTROL = "a line break or tab in a text must be escaped"
    BARE_BACKSLASH = "a backslash in a text must be doubled"
    TRAILING_TEXT = "more text follows the record's end"
    JSON_TOO_DEEP = "the JSON is nested too deeply to be a record"
    NUMBER_TOO_LONG = "the JSON holds a number too long to read"
    JSON_TOO_BIG = "a record may hold {objects:,} objects, {fields:,} fields and {values:,} values"
    TOO_MANY_FIELDS = "an object may have {limit:,} fields at most"
    REPEATED_FIELD = "an object has this field twice: {name}"
    OTHER_JSON = 'this JSON is not a Kropki record: it lacks "format": "kropki"'
    IS_A_BACKUP = "this is a backup, not one game: import it on the page, in Settings"
    BAD_VERSION = "a whole number from 1 is needed"
    NEWER_VERSION = "this record has format version {version}: upgrade Kropki to open it"
    TOO_MANY_ITEMS = "a record may list {limit:,} at most"
    TOO_MANY_STEPS = "a record may hold {limit:,} moves at most, with its variations"
    DETACHED_VARIATION = "{path} does not start on an earlier line"
    EMPTY_VARIATION = "{path} needs a move, and must start after a line's first"


class FieldFault(MessageCode):
    """Named after pydantic's error types, with parameters named as in their contexts."""

    MISSING = "this is missing"
    EXTRA_FORBIDDEN = "unknown field"
    INT_TYPE = "a whole number is needed"
    FLOAT_TYPE = "a number is needed"
    FINITE_NUMBER = "a finite number is needed"
    STRING_TYPE = "a text is needed"
    BOOL_TYPE = "true or false is needed"
    LIST_TYPE = TUPLE_TYPE = "a list is needed"
    DICT_TYPE = MODEL_TYPE = "an object is needed here"
    LITERAL_ERROR = ENUM = "one of these is needed: {expected}"
    GREATER_THAN = "this must be more than {gt}"
    LESS_THAN = "this must be less than {lt}"
    GREATER_THAN_EQUAL = "this must be at least {ge}"
    LESS_THAN_EQUAL = "this must be at most {le}"
    TOO_SHORT = STRING_TOO_SHORT = "the length must be at least {min_length}"
    TOO_LONG = STRING_TOO_LONG = "the length must be at most {max_length}"
    STRING_PATTERN_MISMATCH = "this text has the wrong form"
    STRING_UNICODE = "this text holds a broken character"
    JSON_INVALID = "the JSON is broken"
    VALUE_ERROR = "this value is not allowed"


class SgfFault(MessageCode):
    NO_ROOT = "these moves belong to no game, which must start with (; and give its size (SZ)"
    GAME_TRUNCATED = "the game breaks off, {place}"
    SGF_TRUNCATED = "the file ends too early, {place}"
    NOT_DOTS = "this is {game}, not Dots (GM[40])"
    NO_SIZE = "the game does not give its size (SZ)"
    BAD_SIZE = "a size is a number, or width:height"
    BAD_POINT = "a point is two letters"
    TOO_MANY_MOVES = "a game may hold {limit:,} moves at most"
    TOO_MANY_TOKENS = "a game may hold {limit:,} nodes and values at most"
    VALUE_TOO_LONG = "a value of {name} may hold {limit:,} characters at most"
    SETUP_TOO_LONG = "the set-up may list {limit:,} points at most"
    RINGS_TOO_LONG = "a game's rings may list {limit:,} points at most"
    USE_JSON = "{cause}: save it as JSON (.json) instead"
    TOO_MANY_PLAYERS = "SGF holds two players, and this game has {count}"
    SHEET_TOO_LARGE = "SGF holds at most {limit} points a side, and this sheet is {size}"
    UNWRITABLE_POINT = "SGF has no letters for the point {point} in a variation"
    UNWRITABLE_PLAYER = "a move in a variation belongs to neither player"
    KATAGO_RULES = "KataGoDots plays only the sport rules, with no passes or extra turns"
    KATAGO_SETUP = "KataGoDots reads no set-up dots after the first move"


class OtherGame(MessageCode):
    GO = "a game of Go"
    OTHELLO = "a game of Othello"
    CHESS = "a game of chess"
    GOMOKU = "a game of Gomoku"
    BACKGAMMON = "a game of backgammon"
    HEX = "a game of Hex"
    UNKNOWN_GAME = "another game"


class Warn(MessageCode):
    MORE_WARNINGS = "there are more such faults, which are not listed"
    UNREADABLE_NAME = "a player's name has letters that cannot be read"
    ILLEGAL_VARIATION = "a variation stops at an illegal move ({source}): {cause}"
    ILLEGAL_VARIATIONS = "{first} ({count} more variations have faults)"
    EXTRA_DOTS = "the header counts {count} dots, so {extra} more are left out"
    EXTRA_BYTES = "the bytes after the last dot are left out ({count})"
    NOT_SGF = "this is not SGF and is skipped: {text}"
    OUTSIDE_GAME = "this stands outside the game's parentheses and is left out: {text}"
    UNCLOSED_GAME = "a closing parenthesis is missing, so the file may have been cut short"
    UNCLOSED_VALUE = "a missing ] is assumed before this: {text}"
    RUN_ON_VALUE = "this value may have swallowed what follows it: {text}"
    AFTER_VARIATION = "what follows the end of a variation is read as another variation"
    VARIATION_CUT = "the rest of a variation is left out: {cause}"
    REPEATED_PROPERTY = "an earlier value counts, not this: {text}"
    ERASED_DOTS = "dots that AE erases in mid-game stay in play"
    UNUSED_MARK = "a mark that names no point of the sheet is not drawn: {text}"
    UNUSED_TURN = "this names neither player: {text}"
    UNUSED_KOMI = "the paper rules have no komi: {text}"
    MISSPELT_MOVE = "this may be a misspelt move, and is not played: {text}"
    RULES_ASSUMED = (
        "the file names no rules (RU) and draws no ring, so it is scored by the sport rules"
    )
    GROUNDING_ASSUMED = "the empty move at the end is read as a grounding"
    UNKNOWN_RESULT = "this result is not understood, so it names no winner: RE[{text}]"
    OTHER_RESULT = "the file's result is {text}, but its moves give {scores}"
    PLAYDOTS_TERRITORY = "the score leaves out playdots' territory option"
    UNPLAYED_OPTION = "the score leaves out the option {option} ({meaning})"


class UnplayedOption(MessageCode):
    PUNISH = "a penalty for enclosing own dots"
    SCORE_TERRITORY = "points for enclosed free points"
    INSTANT_WIN = "a win at once for a large lead"
    LAST_SAFE = "a safe last dot"
    BORDER = "capturing against the edge"
    BASE_MODE = "another rule for rings with no captive"
    EMPTY_BASE = "capturing empty houses"

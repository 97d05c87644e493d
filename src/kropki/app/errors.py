"""Why the app says no."""

from kropki.rules.messages import Message, MessageCode


class Refusal(MessageCode):
    """The `code` of a refusal. The page has its own sentence for each, under `refusal.CODE`."""

    FOREIGN_HOST = "this server does not answer to that host name; see --public-url"
    NO_IDENTITY = "send the cookie that this server gave you"
    FOREIGN_ORIGIN = "requests from other sites' pages are refused"
    NO_SEAT = "you have no seat at this table"
    NOT_YOUR_SEAT = "that seat is not yours"
    NOT_YOUR_TURN = "it is another player's turn"
    HOST_ONLY = "only the player who made this table may do that"
    BAD_INVITATION = "a seat at this table needs a valid invitation"
    BAD_LINK = "that link has been used, or has expired"
    MEMBERS_ONLY = "that needs an account: sign in, or make one"
    MODERATORS_ONLY = "only a moderator may do that"
    BANNED = "a moderator has banned you from this club"
    MUTED = "a moderator has muted you, so you cannot chat or send challenges"
    IS_MODERATOR = "that cannot be done to a moderator"
    NOTHING_TO_VOID = "no change of rating is stored for that game"
    NO_LINE = "there is no such line of chat, or it has been removed"
    NO_REPORT = "there is no such report"
    SIGNED_IN = "you are signed in to an account, and that is only for guests"
    NAME_TAKEN = "the name {name} is taken, or too like one that is"
    WRONG_PASSWORD = "the name or the password is wrong"
    BAD_CODE = "that code or link is wrong, has been used, or has expired"
    RATED_MEMBERS_ONLY = "rated games at this club need an account: sign in, or make one"
    TOO_MANY_GUESSES = "too many wrong passwords: try again in {seconds} s"
    BAD_TOKEN = "that token is wrong, or has been revoked"
    NOT_FOR_BOTS = "a bot may not do that"
    TOO_MANY_BOTS = "you have {limit} bots, the limit: delete one"
    RATED = "that is not allowed to the players of a rated game"
    NO_GAME = "there is no such game"
    NO_PLAYER = "there is no such player"
    NO_MEMBER = "no member has the name {name}"
    ACCOUNT_DELETED = "the account of a player in this game has been deleted"
    ALREADY_CHALLENGED = "{name} has yet to answer your last challenge"
    CHALLENGED_TOO_OFTEN = "you have challenged {name} often: wait a few minutes"
    TOO_MANY_CHALLENGES = "you have {limit} unanswered challenges, the limit: cancel one"
    NO_STUDY = "there is no such study"
    NOT_YOUR_STUDY = "only its owner may change a study"
    STUDY_CHANGED = "the study has changed meanwhile"
    STUDY_TOO_LARGE = "a study may take {limit} MB at most"
    TOO_MANY_STUDIES = "you may keep {limit} studies, of {size} MB in all: delete some"
    NOT_COLLECTED = "that game is not in your collection"
    COLLECTION_CHANGED = "the collection has changed meanwhile"
    COLLECTION_FULL = "a collection may hold {games} games, of {size} MB in all: remove some"
    NUMBER_USED = "another move has been played under that number"
    NUMBER_AHEAD = "the game has only {moves} moves"
    NOT_STARTED = "the game starts when every seat is taken"
    STARTED = "the game has already started"
    GAME_OVER = "the game is over"
    NOT_OVER = "the game is not over yet"
    TABLE_FULL = "there is no free seat"
    OUT_OF_TIME = "your time has run out"
    NO_OFFER = "that offer no longer stands"
    NOTHING_TO_UNDO = "you have no move that can be taken back"
    NOT_AWAY = "that player has not been away for long enough"
    PLAYER_AWAY = "a player who is away cannot agree to that"
    SHARED_GAME = "other people play in this game"
    TOURNAMENT_GAME = "that is not allowed in a tournament's game"
    NO_TOURNAMENT = "there is no such tournament"
    ORGANISER_ONLY = "only the tournament's organiser may do that"
    ENTRIES_CLOSED = "this tournament takes no more entries"
    TOURNAMENT_FULL = "this tournament has reached its limit of {limit} players"
    TOURNAMENT_OVER = "the tournament is over"
    TOO_FEW_ENTRANTS = "a tournament needs at least two players"
    NO_ROUNDS = "the tournament has no games yet"
    TOO_MANY_TOURNAMENTS = "you organise {limit} unfinished tournaments, the limit: end one"
    TOO_MANY_CORRECTIONS = "this tournament has reached its limit of {limit} corrections"
    TOO_LARGE = "the request is larger than the limit of {limit}"
    BAD_REQUEST = "{cause}"
    BAD_RECORD = "{cause!s}"  # With the same value it would be an alias of the member above.
    TOO_FAST = "too many requests: the limit is {limit} a minute"
    TOO_MUCH_WORK = "you have used your share of the server's time; wait a little"
    TOO_MANY_LINES = "this table has reached its limit of {limit} dots in circuits"
    TOO_MANY_TABLES = "you have {limit} unfinished games, the limit: end or delete one"
    TOO_MANY_SOCKETS = "this table has reached its limit of {limit} connections"
    TABLE_WORN_OUT = "this table has reached its limit of {limit} events"
    TOO_MANY_EXERCISES = "your progress has reached its limit of {limit} exercises"
    CHAT_FULL = "this table has reached its limit of {limit} messages"
    DAMAGED = "this game is damaged in the database, at event {event}; restore a backup"
    DAMAGED_DATABASE = "the database is damaged; the server's log has the cause"
    STORAGE = "the database is unavailable, so that may not have been stored; try again"
    ENGINE_FAILED = "the computer could not do that; the server's log has the cause"
    BUSY = "the server could not do that just now; try again"


class BadRequest(MessageCode):
    """The app's own causes of `bad_request` and `bad_record`."""

    CONTROL_CHARACTERS = "control characters are not allowed"
    MEMBER_NAME = "a name may have up to {limit} letters, digits, spaces and the signs - _ . '"
    SEAT_COUNT = "seats: the game has {count} players"
    RATED_SEATS = (
        "a rated game needs one seat of yours, and an invited player in each of the others"
    )
    RATED_HANDICAP = "a rated game has no handicap"
    RATED_RECORD = "a rated game cannot start from a record"
    CHALLENGE_SELF = "you cannot challenge yourself"
    CHALLENGE_SEATS = "a challenge needs a seat of yours, and an invited player's"
    TOURNAMENT_NAME = "a tournament needs a name"
    TOURNAMENT_SEATS = "game: two entrants play it, with no computer, given names or handicap"
    TOURNAMENT_SETUP = "game: a tournament's may have {limit} start dots at most"
    TOURNAMENT_ROUNDS = "rounds: a Swiss may have {limit} at most"
    TOURNAMENT_RESULT = "a result is [1, 0], [0, 1], [0.5, 0.5] or [0, 0]"
    NO_SUCH_POSITION = "the record has no such position"
    POSITION_OVER = "the game is over at this position: step back to play on"
    OUT_OF_TURN = "a table cannot play on from a paper game whose players move out of turn"
    TOO_LONG_TO_PLAY = "a table can play on from at most {limit} MB of moves and comments"
    TOO_LONG_TO_REVIEW = "a review takes at most {limit} MB of moves"
    EMPTY_SHAPE = "a shape is a rectangle with at least one dot"


class BadImport(MessageCode):
    GAME_NUMBER = "game {number}"
    ZIP_DAMAGED = "the zip is damaged, or was cut short"
    ZIP_EMPTY = "the zip holds no files"
    ZIP_PASSWORD = "this needs a password: unpack the zip, and add its folder"
    ZIP_METHOD = "this is packed by an unusual method: unpack the zip, and add its folder"
    ZIP_NESTED = "an archive inside an archive is not opened: unpack it, and add it by itself"
    ZIP_TOO_MANY = "a zip may have {limit:,} entries at most: unpack it, and add its folder"
    FILE_TOO_MANY_GAMES = "the games after the first {limit:,} are left out"
    COLLECTED_TOO_LARGE = "a game in a collection may have {limit} MB and {moves:,} moves at most"
    OTHER_NOTES = (
        "you have this game, but without this copy’s comments, marks or variations: "
        "to keep them, remove the game and add this file again, or open the file as a study"
    )
    BATCH_DAMAGED = "the files did not arrive whole"


class BadBackup(MessageCode):
    NOT_A_BACKUP = "this is not a Kropki backup"
    ONE_GAME = "this is the record of one game, not a backup: use “Open a file” for it"
    NEWER_BACKUP = "this backup has format version {version}: upgrade Kropki to import it"
    GAME_TOO_LARGE = (
        "a game may have {moves:,} moves, {dots:,} dots in circuits and {comments} MB of comments"
    )
    STRAY_PUZZLE = "this puzzle does not fit its game"


class RefusedError(Exception):
    """A request that changes nothing."""

    def __init__(self, code: Refusal, **values: str | int) -> None:
        self.code, detail = code, code(**values).data()["text"]
        self.body = {"code": code.name.lower(), "detail": detail, **values}
        if isinstance(cause := values.get("cause"), Message):
            self.body |= {"cause": detail, "message": cause.data()}
        super().__init__(detail)


class EngineError(Exception):
    """The engine failed at a job, through no fault of the caller."""


class StoreError(Exception):
    """A store could not be opened, read or written. A write may or may not have happened."""


class DamagedDataError(StoreError):
    """What is stored cannot be read, so trying again will not help."""

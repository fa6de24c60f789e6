"""What a header says by its words alone."""

import re
from typing import NamedTuple

from scorekeeper.exchange.values import cached, key_of, narrow

# For each field: its English, Japanese and German headers, without spaces or punctuation.
HEADERS = {
    "date": ("date playdate dateplayed", "日付 日時 開催日 年月日", "datum"),
    "meetup": ("meetup event", "例会", "treffen"),
    "session": (
        "session sessionid sessionno sessionnumber gameid gameno gamenumber round roundno roundnumber series",
        "回戦",
        "runde rundenr serie seriennr",
    ),
    "table": ("table tableno tablenumber", "卓 テーブル", "tisch tischnr"),
    "game": ("game gamename", "ゲーム ゲーム名", "spiel"),
    "player": (
        "player name playername play",
        "プレイヤー 名前 プレーヤー プレイヤー名 氏名",
        "spieler spielerin",
    ),
    "team": ("team", "チーム", "mannschaft"),
    "score": ("score points", "得点 点数 スコア", "punkte"),
    "place": ("place rank", "順位", "platz rang"),
    "location": ("location venue", "場所 会場", "ort"),
    "duration": ("duration minutes playtime", "時間 プレイ時間", "dauer minuten spieldauer"),
    "notes": ("notes note comment comments", "メモ 備考", "notizen notiz bemerkung bemerkungen kommentar"),
    "deal": (
        "deal dealid dealno dealnumber hand handid handno handnumber",
        "ディール",
        "spielnummer spielnr",
    ),
    "total": ("total totalscore sum", "合計 累計", "summe gesamt"),
    "status": ("status", "", ""),
    "guest": ("guest", "", ""),
    "lowest_wins": ("lowestwins", "", ""),
    "uuid": ("uuid", "", ""),
}
# These count only if the column's cells fit, and no other column has the field.
HINTS = {
    "meetup": "tournament turnier 大会",
    "session": "match matchno matchid matchnumber partie partienr 試合 半荘 ゲームno ゲーム番号",
    "game": "gameplayed gametype gametitle cardgame boardgame spielname 種目 jeu",
    "player": "who member participant teilnehmer 選手 選手名 joueur joueuse nom",
    "players": "players names playernames participants whoplayed attendees mitspieler 参加者 メンバー",
    "partner": "partner partnerin teammate パートナー 相方",
    "team": "teamname pair paar partnership ペア",
    "score": "scores pts finalscore finalpoints endscore vp victorypoints net profit profitloss winnings "
    "result ergebnis endstand punktzahl pkt 点 ポイント 収支 最終得点 結果",
    "place": "position pos finish placing placement ranking platzierung 着順",
    "total": "totalpoints runningtotal gesamtpunkte 合計点",
    "location": "where spielort",
    "notes": "remark remarks anmerkung anmerkungen コメント",
    "winner": "win won wl winloss wonlost outcome sieg gewonnen 勝敗 勝ち 勝",
}
# The headers of a side, and the words that tie a score to it.
SIDES = {
    "winner": "winner winners winning wonby whowon winningteam winningplayer champion victor "
    "sieger siegerin gewinner gewinnerin 勝者 優勝 優勝者 vainqueur vainqueurs gagnant gagnants",
    "loser": "loser losers losing losingteam losingplayer verlierer verliererin 敗者 perdant perdants",
    "opponent": "opponent opponents otherplayers opp vs versus gegner 相手 対戦相手",
    "1": "home white heim weiss 先手",
    "2": "away black auswärts schwarz 後手",
    "1st": "first firstplace gold erster",
    "2nd": "second secondplace runnerup silver zweiter 準優勝",
    "3rd": "third thirdplace bronze dritter",
    "4th": "fourth fourthplace vierter",
}
# A header made of such words is no player's name.
FIGURES = """no nr id index unnamed year season month week weekday day time start end number count of per the
    deals hands rounds games players played length mins hours totals sums average avg mean median maximum
    minimum high highest low lowest best worst top final running cumulative difference diff gap margin spread
    lead delta wins losses loss lost draws ties streak share rate ratio percent pct rating elo bonus penalty
    value pot stake stakes buyin buy in out cash fee paid balance check checksum control bid bids tricks trump
    trumps cards contract dealer declarer host scorer multiplier target turns moves kitty
    jahr saison monat woche wochentag tag zeit uhrzeit runden spiele wert spielwert bock differenz anzahl
    schnitt durchschnitt einsatz kasse kontrolle probe augen stiche geber gastgeber siege verloren
    番号 年 年度 月 週 曜日 人数 ディール数 局 回 計 平均 差 点差 親 検算 チェック レート 場代"""
PART_OF_A_FIGURE = re.compile(
    r"[%％$€£¥￥°点計数率差勝敗費]|(?:punkte|summe|wert|zahl|dauer|stand|nummer|geld|kasse)\b"
)

# Anywhere but beside the uuid of our own export, these headers mean something else.
OURS = ("status", "guest", "lowest_wins")
PER_SEAT = ("player", "team", "score", "place", "total", "guest")
KNOWN = {word: name for name, languages in HEADERS.items() for words in languages for word in words.split()}
HINTED = {word: name for name, words in HINTS.items() for word in words.split()}
SIDE_WORDS = {word: side for side, words in SIDES.items() for word in words.split()}
NO_NAMES = {
    *FIGURES.split(),
    *KNOWN.keys() - {"guest"},
    *HINTED,
    *SIDES["winner"].split(),
    *SIDES["loser"].split(),
}
NUMBERED = re.compile(r"(\D+?)(\d{1,3})(\D*)")
UNIT = re.compile(r"(?<=.)[(\[].*[)\]]$")
ROUND = re.compile(r"round|runde|ラウンド")
ORDINAL = re.compile(r"(\d\d?)(?:st|nd|rd|th|位|着|platz)(?:place)?")
NUMBERED_SIDE = re.compile(
    r"(player|p|seat|name|spieler|プレイヤー|joueur|team|side|pair|paar|チーム|équipe)?(\d\d?|[a-h])"
)
OF_A_SIDE = {
    "score": "score|scores|points|pts|punkte|得点|点数|スコア|点",
    "total": "total",
    "place": "place|rank|platz|順位",
    "player": r"name|名前|氏名|player(?: ?[\dab])?|spieler(?: ?\d)?",
    "partner": "partner",
    "winner": "won|win",
}
# A Latin word stands apart from the name beside it, and a Japanese one need not.
QUALIFIED = [
    (field, re.compile(pattern, re.IGNORECASE))
    for field, words in OF_A_SIDE.items()
    for pattern in (rf"(.+?)(?:['’]s | |の|(?<=\d)|(?![ -~]))(?:{words})", rf"(?:{words}) (?:of |for )?(.+)")
]
# For a column whose header is a name: what `--column` calls it, and its field.
OF_A_PERSON = {"person": "score", "person_place": "place", "person_mark": "winner"}


class Meaning(NamedTuple):
    """A column's field, and which of a row's sides it tells of.

    A side is a number, an ordinal, "winner", "loser", "opponent", or "=" and a name.
    """

    field: str
    side: str = ""

    @property
    def name(self) -> str:
        return self.side[1:] if self.side[:1] == "=" else ""

    def __str__(self) -> str:
        """As `--column` spells it."""
        if self.name:
            return next((told for told, field in OF_A_PERSON.items() if field == self.field), "person")
        if self.side.isdecimal() or not self.side:
            return self.field + self.side
        return self.side if self.field == "player" else f"{self.side}_{self.field}"


UNDECIDED, IGNORED = Meaning(""), Meaning("ignore")
OF_ANY_SIDE = (*PER_SEAT, "partner", "players", "winner")
FIELDS = (
    *HEADERS,
    *OF_A_PERSON,
    *("players", "partner", "winner", "loser", "scores", "round_score", "ignore"),
)


def told_meaning(told: str, header: str) -> Meaning | None:
    """Reads the FIELD of `--column HEADER=FIELD`, such as date, score2, 2nd or winner_score."""
    if told in OF_A_PERSON:
        name = found[1] if (found := qualified(header)) else header
        return Meaning(OF_A_PERSON[told], f"={name}") if name else None
    if told in FIELDS:
        return Meaning(told)
    if (numbered := NUMBERED.fullmatch(told)) and not numbered[3] and numbered[1] in OF_ANY_SIDE:
        return Meaning(numbered[1], str(int(numbered[2])))
    side, _underscore, field = told.partition("_")
    if (side in SIDES or ORDINAL.fullmatch(side)) and not side.isdecimal() and field in ("", *OF_ANY_SIDE):
        return Meaning(field or "player", side)
    return None


@cached
def bare(header: str) -> str:
    return re.sub(r"[\W_]", "", re.sub("#$", "no", UNIT.sub("", key_of(header[:100]))))


def words_of(header: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", _spaced(header).casefold())


def _spaced(header: str) -> str:
    return " ".join(re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|[_:()]| - ", " ", narrow(header[:100])).split())


def _split(word: str) -> tuple[str, str]:
    """Score1 and Player 1 score are both the score of pair 1."""
    found = NUMBERED.fullmatch(word)
    if found and found[3] and found[1] != "p" and KNOWN.get(found[1]) != "player":
        found = None
    return (found[3] or found[1], str(int(found[2]))) if found else (word, "")


def usual_meaning(header: str) -> Meaning | None:
    """The meaning of a header that is in `HEADERS`."""
    word, number = _split(bare(header))
    name = KNOWN.get(word)
    return Meaning(name, number) if name and (not number or name in PER_SEAT) else None


def hinted_meaning(header: str) -> Meaning | None:
    word, number = _split(bare(header))
    name = HINTED.get(word)
    if not name and header.endswith("?"):
        # A form's question, such as "Which game did you play?"
        name = next((KNOWN[each] for each in words_of(header) if KNOWN.get(each) in ("game", "notes")), None)
    return Meaning(name, number) if name and (not number or name in OF_ANY_SIDE) else None


def ordinal(number: int) -> str:
    return f"{number}{'th' if 3 < number < 21 else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


def side_named(text: str) -> str:
    """The side that Winner, Loser 2, 2nd, Team B or P3 stands for, or ""."""
    word = bare(text)
    if side := SIDE_WORDS.get(word.rstrip("0123456789")):
        return side
    if found := ORDINAL.fullmatch(word):
        return ordinal(int(found[1]))
    if (found := NUMBERED_SIDE.fullmatch(word)) and (found[1] or found[2].isdecimal()):
        return str(int(found[2]) if found[2].isdecimal() else ord(found[2]) - ord("a") + 1)
    return ""


@cached
def qualified(header: str) -> tuple[str, str] | None:
    """The field and whose it is, in a header such as Loser score, Punkte Ann or 青葉の得点."""
    matches = ((field, pattern.fullmatch(_spaced(header))) for field, pattern in QUALIFIED)
    return next(((field, found[1].strip()) for field, found in matches if found), None)


def is_header_word(cell: str) -> bool:
    return bool(hinted_meaning(cell) or qualified(cell) or (side_named(cell) and not bare(cell).isdecimal()))


def language(text: str) -> str:
    """The language of a text's first line with known headers: "ja", "de" or nothing."""
    for line in text.splitlines():
        words = {word for cell in re.split('[,;\t|"]', line) for word in _split(bare(cell))[:1]}
        for column, code in ((1, "ja"), (2, "de")):
            if any(words.intersection(each[column].split()) for each in HEADERS.values()):
                return code
        if len(words & KNOWN.keys()) > 1:
            break
    return ""

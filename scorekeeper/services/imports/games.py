"""Which game each name in a file means, and how a table of it is set up."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from django.db.models import Count

from scorekeeper.exchange import limits
from scorekeeper.exchange.places import lowest_score_won
from scorekeeper.exchange.records import Options, Play, Reading, shown
from scorekeeper.exchange.values import digest, key_of, read_name
from scorekeeper.models import ForeignId, GameSession
from scorekeeper.queries.games import all_games, game_named
from scorekeeper.scoring import fold
from scorekeeper.scoring.as_seated import as_seated
from scorekeeper.scoring.catalogue import check_has_sheet
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.game import Game, Table
from scorekeeper.scoring.seats import Sides
from scorekeeper.scoring.text import Text, _

LONGEST_GAME_NAME = 200


@dataclass(frozen=True)
class PlaySetup:
    """An empty table for a play. It has `given_sides` if the game's own rules do not allow those sides."""

    table: Table[Any]
    rules: dict[str, Any]
    given_sides: Sides | None = None


@dataclass(eq=False)
class MatchedGame:
    """A game, with its names in the file. `foreign_ids` are names matched by hand, to be remembered."""

    game: Game[Any, Any]
    is_new: bool
    usually_lowest: bool
    house_rules: Mapping[str, Any]
    told_lowest: bool = False
    spellings: list[str] = field(default_factory=list)
    foreign_ids: list[str] = field(default_factory=list)
    _setups: dict[tuple[Sides, bool], PlaySetup] = field(default_factory=dict)

    def lowest_wins(self, play: Play) -> bool:
        return self.told_lowest or (self.usually_lowest if play.lowest_wins is None else play.lowest_wins)

    def setup(self, sides: Sides, *, lowest_wins: bool) -> PlaySetup:
        if (key := (sides, lowest_wins)) not in self._setups:
            self._setups[key] = self._by_its_rules(*key) or self.as_seated(*key)
        return self._setups[key]

    def _by_its_rules(self, sides: Sides, lowest_wins: bool) -> PlaySetup | None:
        players = sum(map(len, sides))
        wishes = {"wins": _direction(lowest_wins), "teams": 0 if len(sides) == players else len(sides)}
        wished = {name: wishes[name] for name in wishes.keys() & self.game.option_fields}
        for rules in (self.house_rules, {**self.house_rules, **wished}):
            with suppress(Refusal):
                table = fold.sit_down(self.game, players, rules)
                if table.sides == sides and table.lowest_wins == lowest_wins:
                    return PlaySetup(table, table.written_rules)
        return None

    def as_seated(self, sides: Sides, lowest_wins: bool) -> PlaySetup:
        rules = {"wins": _direction(lowest_wins)}
        table = fold.sit_down(as_seated(self.game, sides), sum(map(len, sides)), rules)
        return PlaySetup(table, table.written_rules, sides)


def _direction(lowest_wins: bool) -> str:
    return "lowest" if lowest_wins else "highest"


class GameMatcher:
    def __init__(self, options: Options) -> None:
        self.options, self.known = options, all_games()
        self.remembered = dict(ForeignId.objects.filter(player=None).values_list("key", "game_slug"))
        played = GameSession.objects.values_list("game_slug", "lowest_wins").annotate(games=Count("pk"))
        self.mostly_lowest = {slug: lowest for slug, lowest, _games in played.order_by("games")}
        self.matches = {key_of(name): read_name(other) for name, other in options.match_game.items()}
        self.by_identity: dict[str, MatchedGame] = {}
        self.by_name: dict[str, MatchedGame] = {}
        self._games: dict[tuple[str, ...], Game[Any, Any]] = {}
        self._slugs = set(self.known)

    def has_whole_scores(self, names: tuple[str, ...]) -> bool:
        """A game with a calculator has no decimals, so 1.250 is 1250."""
        return self._game(names).has_calculator

    def match_all(self, reading: Reading) -> None:
        names, options = {play.game: play for play in reading.plays}, self.options
        if len(names) > limits.GAMES:
            reading.refuse(_("A file names at most %(most)s different games.", most=limits.GAMES))
        for play in names.values():
            self._add(play, reading)
        self._learn_directions(reading.plays)
        for name in options.match_game:
            if key_of(name) not in self.by_name:
                reading.error(_not_played(name), option="match_game", subject=name)
        for name in options.lowest_wins:
            if matched := self.by_name.get(key_of(name)) or self.by_identity.get(_identity(game_named(name))):
                matched.told_lowest = True
            else:
                reading.error(_not_played(name), option="lowest_wins", subject=name)

    def _learn_directions(self, plays: Sequence[Play]) -> None:
        """A game that is new to the club goes the way that most of its flagged winners show."""
        shown_lowest = Counter((self.match_of(play), lowest_score_won(play)) for play in plays)
        for matched in self.by_identity.values():
            is_open = "wins" in matched.game.option_fields and matched.game.slug not in self.mostly_lowest
            if is_open and shown_lowest[matched, True] > shown_lowest[matched, False]:
                matched.usually_lowest = True

    def match_of(self, play: Play) -> MatchedGame:
        return self.by_name[key_of(play.game)]

    def slug_of(self, play: Play) -> str:
        """The slug of a play's game, even in another reading of the file whose games were not matched."""
        matched = self.by_name.get(key_of(play.game))
        return (matched.game if matched else self._game(play.game_names)).slug

    def _add(self, play: Play, reading: Reading) -> None:
        key = key_of(play.game)
        if key in self.by_name:
            return
        match, game = self.matches.get(key), self._game(play.game_names)
        try:
            check_has_sheet(game)
        except Refusal as refusal:
            reading.error(refusal.text, play.where)
        if (identity := _identity(game)) not in self.by_identity:
            self.by_identity[identity] = self._matched(game)
        matched = self.by_name[key] = self.by_identity[identity]
        matched.spellings.append(play.game)
        if match and digest("game", key) not in self.remembered and not self._is_known(game_named(play.game)):
            matched.foreign_ids.append(digest("game", key))
        if not 0 < len(match or play.game) <= LONGEST_GAME_NAME:
            text = _("A game's name has 1 to %(most)s characters.", most=LONGEST_GAME_NAME)
            reading.error(text, play.where)

    def _game(self, names: tuple[str, ...]) -> Game[Any, Any]:
        if names not in self._games:
            match = self.matches.get(key_of(names[0]))
            self._games[names] = game_named(match) if match else self._recognise(names)
        return self._games[names]

    def _recognise(self, names: tuple[str, ...]) -> Game[Any, Any]:
        if matched := self.known.get(self.remembered.get(digest("game", key_of(names[0])), "")):
            return matched
        names = (*names, names[0].strip('.。!*"“”「」'))
        games = [game_named(name[:LONGEST_GAME_NAME]) for name in dict.fromkeys(names) if name]
        return next(filter(self._is_known, games), games[0] if games else game_named("?"))

    def _is_known(self, game: Game[Any, Any]) -> bool:
        return game.slug in self.known and _identity(self.known[game.slug]) == _identity(game)

    def _matched(self, game: Game[Any, Any]) -> MatchedGame:
        if is_new := not self._is_known(game):
            slugs = (f"{game.slug}-{number}" if number > 1 else game.slug for number in count(1))
            game = replace(game, slug=next(slug for slug in slugs if slug not in self._slugs))
            self._slugs.add(game.slug)
        lowest = fold.sit_down(game, game.usual_players, {}).lowest_wins
        # Where the club has a choice, it is taken to go on as it mostly has.
        if "wins" in game.option_fields and not is_new:
            lowest = self.mostly_lowest.get(game.slug, lowest)
        if rules := self.options.rules:
            lowest = rules["wins"] == "lowest" if rules.get("wins") else lowest
        return MatchedGame(game, is_new, lowest, rules)


def _identity(game: Game[Any, Any]) -> str:
    """What tells games apart: the slug, or an own game's name, since two names can give one slug."""
    return f"/{key_of(str(game.name))}" if game.definition else game.slug


def _not_played(name: str) -> Text:
    return _("No game in the file is called “%(name)s”.", name=shown(name))

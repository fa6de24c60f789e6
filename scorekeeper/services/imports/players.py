"""Which of the club's players each person in a file is."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from scorekeeper.exchange.records import PersonInFile, Reading, shown
from scorekeeper.exchange.values import digest, key_of, read_name
from scorekeeper.models import Alias, ForeignId, Player
from scorekeeper.names import LONGEST_NAME
from scorekeeper.scoring.text import _


@dataclass(eq=False)
class MatchedPlayer:
    """A player of the club, or one to be created. `aliases` and `foreign_ids` are those to be added."""

    player: Player
    aliases: list[str] = field(default_factory=list)
    foreign_ids: list[str] = field(default_factory=list)


class PlayerMatcher:
    def __init__(self, people: Iterable[PersonInFile], matches: Mapping[str, str], reading: Reading) -> None:
        players = {player.pk: MatchedPlayer(player) for player in Player.objects.all()}
        self.by_name = {key_of(match.player.name): match for match in players.values()}
        for key, player in Alias.objects.values_list("key", "player"):
            self.by_name.setdefault(key, players[player])
        stored = ForeignId.objects.exclude(player=None).values_list("key", "player")
        self.remembered = {key: players[player] for key, player in stored}
        self.by_person: dict[PersonInFile, MatchedPlayer] = {}
        self._recognise([person for person in dict.fromkeys(people) if not person.is_guest])
        self._match(matches, reading)
        self._learn()

    def _recognise(self, people: list[PersonInFile]) -> None:
        """Finds each by an id that the club knows, or else by name. Two ids in one file stay two people."""
        by_id = {each.id: match for each in people if (match := self.remembered.get(digest(each.id)))}
        taken = set(by_id.values())
        for person in people:
            if person.id and person.id not in by_id:
                numbered = (f"{person.name[: LONGEST_NAME - 8]} ({number})" for number in count(2))
                match = self._named(person.name)
                while match in taken:
                    match = self._named(next(numbered))
                taken.add(match)
                by_id[person.id] = match
            self.by_person[person] = by_id[person.id] if person.id else self._named(person.name)

    def _named(self, name: str) -> MatchedPlayer:
        return self.by_name.setdefault(key_of(name), MatchedPlayer(Player(**Player.spelled(name))))

    def _match(self, matches: Mapping[str, str], reading: Reading) -> None:
        in_file = {key_of(person.name): match for person, match in self.by_person.items()}
        in_file |= {key_of(match.player.name): match for match in self.by_person.values()}
        wanted = {}
        for name, other in matches.items():
            if key_of(name) not in in_file:
                text = _("Nobody in the file is called “%(name)s”.", name=shown(name))
                reading.error(text, option="match_player", subject=name)
            elif read_name(other):
                wanted[in_file[key_of(name)]] = self._named(read_name(other))
        for person, match in self.by_person.items():
            # Al may be matched to Alder, who is matched in turn.
            passed = set()
            while match in wanted and match not in passed:
                passed.add(match)
                match = wanted[match]
            self.by_person[person] = match
        for match in wanted.keys() - self.by_person.values():
            if not match.player.pk:
                del self.by_name[key_of(match.player.name)]

    def _learn(self) -> None:
        """Notes the spellings and ids that the club does not know yet, for the next file."""
        for person, match in self.by_person.items():
            if key_of(person.name) not in self.by_name and len(person.name) <= LONGEST_NAME:
                self.by_name[key_of(person.name)] = match
                match.aliases.append(person.name)
            if person.has_lasting_id and digest(person.id) not in self.remembered:
                self.remembered[digest(person.id)] = match
                match.foreign_ids.append(digest(person.id))

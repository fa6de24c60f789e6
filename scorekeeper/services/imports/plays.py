"""The plan for a file of plays: a spreadsheet, a report or another app's log."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from heapq import nsmallest
from itertools import product

from django.utils import timezone

from scorekeeper.exchange import limits
from scorekeeper.exchange.additions import stand_in
from scorekeeper.exchange.formats import read_file
from scorekeeper.exchange.places import flags_contradict_places, outcome_of, sides_of
from scorekeeper.exchange.records import ClubFacts, EarlierWay, Options, Play, Reading, Unreadable, shown
from scorekeeper.exchange.values import key_of
from scorekeeper.language import translator
from scorekeeper.models import Alias, Club, ClubGame, ForeignId, ImportedSession, Meetup, Result, Status
from scorekeeper.names import LONGEST_NAME, name_key
from scorekeeper.queries.imports import last_answers, outlines_of, player_ids
from scorekeeper.scoring import fold
from scorekeeper.scoring.audit import reads_better_the_other_way
from scorekeeper.scoring.errors import Refusal
from scorekeeper.scoring.fold import PAST_THE_END
from scorekeeper.scoring.text import _
from scorekeeper.services.imports.corrections import checksum, find_corrected
from scorekeeper.services.imports.duplicates import Duplicates, find_duplicates, is_all_imported
from scorekeeper.services.imports.games import GameMatcher
from scorekeeper.services.imports.plan import BATCH, Fingerprint, Plan
from scorekeeper.services.imports.play_sheets import NewPlay
from scorekeeper.services.imports.players import PlayerMatcher
from scorekeeper.services.rows import batches

LONGEST_TITLE = 100
SAMPLE_GAMES = 8
MeetupKey = tuple[dt.date, str, str]


class PlaysPlan(Plan):
    def __init__(self, data: bytes, options: Options) -> None:
        super().__init__()
        self.games = games = GameMatcher(options)
        club_facts = ClubFacts(player_ids(), games.has_whole_scores, last_answers)
        self.reading = reading = _read(data, options, club_facts, games)
        people = dict.fromkeys(seat.person for play in reading.plays for seat in play.seats)
        if len(people) > limits.PLAYERS:
            reading.refuse(_("A file names at most %(most)s different players.", most=limits.PLAYERS))
        games.match_all(reading)
        self.players = PlayerMatcher(people, options.match_player, reading)
        found = find_duplicates(reading, games, (each.plays for each in _read_otherwise(data, reading)))
        self.additions.already_present = found.present
        if not reading.options.point:
            _ask_about_points({play.game for play, _fingerprint in found.new}, reading)
        self.plays: list[NewPlay] = []
        # As the file gives them. Those that the club has are looked up by `refresh`.
        self.meetups: dict[MeetupKey, Meetup] = {}
        club, new_plays = Club.get(), []
        for play, fingerprint in sorted(found.new, key=lambda each: each[0].date or dt.date.min):
            if len(play.seats) > limits.SEATS:
                reading.error(_("A game has at most %(most)s players.", most=limits.SEATS), play.where)
                continue
            _check_date(play, club, reading)
            _check_lengths(play, reading)
            new_plays.append(_new_play(play, fingerprint, self))
        for new in self._without_unasked_corrections(new_plays, found):
            self._add_play(new)
        _warn_if_deals(self.plays, reading)
        self._add_players()
        self._add_games()
        reading.stop_at_errors()
        self.refresh()
        first = nsmallest(SAMPLE_GAMES, self.plays, key=lambda new: new.play.rows[0])
        self.additions.sample = [new.outline() for new in first]
        if "game" in reading.answers:
            reading.answers["game"] = games.slug_of(reading.plays[0])
        _warn_of_doubles(self, found.sessions | set(self.replaces.values()))

    def _without_unasked_corrections(self, plays: list[NewPlay], found: Duplicates) -> list[NewPlay]:
        """A play that may correct a stored game does that, or is added, only if the organiser says so."""
        corrected, answer = find_corrected(plays, found), self.reading.options.corrections
        stored = {
            pk: each for some in batches(list(corrected.values())) for pk, each in outlines_of(some).items()
        }
        self.additions.corrections = [
            (stored[pk], plays[index].outline()) for index, pk in sorted(corrected.items())
        ]
        if answer == "apply":
            self.replaces = {plays[index].fingerprint: pk for index, pk in corrected.items()}
            self.additions.corrected = len(corrected)
        if answer:
            return plays
        self.additions.already_present += len(corrected)
        return [new for index, new in enumerate(plays) if index not in corrected]

    def _add_play(self, new: NewPlay) -> None:
        play, game = new.play, new.matched.game
        self.plays.append(new)
        self.additions.sessions_by_game[game.slug, new.setup.table.lowest_wins] += 1
        if why := Status.ABANDONED if play.abandoned else new.outcome.unranked:
            self.additions.unranked.append((play.where, game.name, why))
        if play.date:
            if (key := _meetup_key(play.date, play.meetup, play.location)) not in self.meetups:
                self.meetups[key] = Meetup(date=play.date, title=play.meetup, is_open=False)
            self.meetups[key].venue = self.meetups[key].venue or play.location

    def _add_players(self) -> None:
        additions = self.additions
        for match, sessions in Counter(each for new in self.plays for each in new.players if each).items():
            player = match.player
            if len(player.name) > LONGEST_NAME:
                text = _("A name has 1 to %(most)s characters.", most=LONGEST_NAME)
                self.reading.error(text, shown(player.name), option="match_player", subject=player.name)
            additions.players[stand_in(player)] = player
            additions.sessions_by_player[stand_in(player)] = sessions
            additions.aliases += [Alias(player=player, **Alias.spelled(name)) for name in match.aliases]
            additions.foreign_ids += [ForeignId(key=key, player=player) for key in match.foreign_ids]

    def _add_games(self) -> None:
        additions = self.additions
        for matched in dict.fromkeys(new.matched for new in self.plays):
            slug, name = matched.game.slug, str(matched.game.name)
            if matched.is_new:
                additions.games[slug] = ClubGame(
                    slug=slug, name=name, key=name_key(name), definition=matched.game.definition
                )
            additions.game_spellings[slug] = matched.spellings
            additions.foreign_ids += [ForeignId(key=key, game_slug=slug) for key in matched.foreign_ids]

    def refresh(self) -> None:
        """Looks up the club's meetups, since one may be opened or deleted while the sheets are scored."""
        if days := [day for day, _title, _venue in self.meetups]:
            found = Meetup.objects.filter(date__range=(min(days), max(days)), is_at_home=False)
            ours = {_meetup_key(each.date, each.title, each.venue): each for each in found}
            self.additions.meetups = {stand_in(new): ours.get(key, new) for key, new in self.meetups.items()}

    def score(self) -> Iterator[float]:
        games_on = Counter[dt.date | None]()
        for done, some in enumerate(all_batches := list(batches(self.plays, BATCH)), 1):
            batch = []
            for new in some:
                play = new.play
                games_on[play.date] += 1
                key = play.date and _meetup_key(play.date, play.meetup, play.location)
                meetup_id = stand_in(self.meetups[key]) if key else None
                batch.append((new.sheet(meetup_id=meetup_id, order=games_on[play.date]), new.fingerprint))
            self.sheets.add(batch)
            yield done / len(all_batches)


def _meetup_key(day: dt.date, title: str, venue: str) -> MeetupKey:
    """What tells meetups apart: the day and the title, or the venue where there is no title."""
    return day, key_of(title), "" if title else key_of(venue)


def _read(data: bytes, options: Options, club: ClubFacts, games: GameMatcher) -> Reading:
    """A file that the club has all of raises no questions, even if only release 0.1 could read it."""
    try:
        return read_file(data, options, club)
    except Unreadable as unreadable:
        for reading in _read_otherwise(data, unreadable.reading):
            if is_all_imported(reading.plays, games):
                return reading
        raise


def _read_otherwise(data: bytes, reading: Reading) -> Iterator[Reading]:
    """The file in each other way that an earlier import may have read it."""
    seen = reading.notation
    columns, points = {False, seen.was_described_otherwise}, {False, seen.reads_either_way}
    ways = [EarlierWay(*way) for way in sorted(product(columns, points)) if any(way)]
    for way in ways if ways and ImportedSession.objects.exists() else ():
        with suppress(Unreadable):
            yield read_file(data, reading.options, reading.club, way)


def _ask_about_points(games: set[str], reading: Reading) -> None:
    """Asks what 1.250 means where that decides who won: beside 950, but not beside 1.500."""
    seen = reading.notation
    doubtful = {game: typed for game, typed in seen.taken_as_decimal.items() if game in games}
    if seen.has_decimal_points or not doubtful:
        return
    for game, typed in doubtful.items():
        if game in seen.games_with_other_scores:
            text = _("The point in “%(typed)s” may mark thousands or decimals.", typed=shown(typed))
            reading.error(text, shown(game), option="point")
    reading.warn(_("The point in “%(typed)s” is taken as a decimal point.", typed=min(doubtful.values())))


def _check_date(play: Play, club: Club, reading: Reading) -> None:
    """Refuses a day that is still to come, as the pages do, unless a Scorekeeper exported the game."""
    if play.date is None:
        reading.warn(_("It has no date, and is kept without one."), play.where)
    elif play.date > club.wall_clock(timezone.now()).date():
        # Release 0.1 could date games ahead, and a club's export must always import.
        report = reading.warn if play.uuid else reading.error
        report(_("Its date, %(date)s, is still to come.", date=play.date.isoformat()), play.where)
    elif not play.uuid:
        # Until 05:00 the calendar is a day ahead of the club, and its date means tonight.
        play.date = min(play.date, club.today())


def _check_lengths(play: Play, reading: Reading) -> None:
    if overlong := [name for name in (play.meetup, play.location) if len(name) > LONGEST_TITLE]:
        text = _("“%(typed)s” is cut short, and stands whole in the notes.", typed=shown(overlong[0]))
        reading.warn(text, play.where)
        play.notes += overlong
        play.meetup, play.location = play.meetup[:LONGEST_TITLE], play.location[:LONGEST_TITLE]
    # An import's own remarks can take stored notes past the limit, and an export brings them back.
    most = 2 * limits.NOTES if play.uuid else limits.NOTES
    if sum(len(note) for note in play.notes if isinstance(note, str)) > most:
        reading.error(_("A game's notes have at most %(most)s characters.", most=most), play.where)


def _new_play(play: Play, fingerprint: Fingerprint, plan: PlaysPlan) -> NewPlay:
    matched = plan.games.match_of(play)
    players = [plan.players.by_person.get(seat.person) for seat in play.seats]
    for match, seats in Counter(filter(None, players)).items():
        if seats > 1:
            plan.reading.error(
                _("%(name)s is in this game twice.", name=shown(match.player.name)), play.where
            )
    if len(players) > max(matched.game.players):
        # Most likely the file has nothing that tells two tables apart.
        try:
            fold.check_players(matched.game, len(players))
        except Refusal as refusal:
            plan.reading.warn(refusal.text, play.where)
    lowest_wins = matched.lowest_wins(play)
    setup = matched.setup(sides_of(play.seats), lowest_wins=lowest_wins)
    new = NewPlay(play, fingerprint, matched, setup, players, outcome_of(play, lowest_wins=lowest_wins))
    _warn_of_flags(new, plan.reading)
    if play.deals:
        _warn_of_deals(new, plan.reading)
    elif matched.game.has_calculator and any(isinstance(seat.score, Decimal) for seat in play.seats):
        plan.reading.warn(_("%(game)s is scored in whole numbers.", game=matched.game.name), play.where)
    return new


def _warn_if_deals(plays: list[NewPlay], reading: Reading) -> None:
    """Warns of whole games whose totals add up to what one deal does, such as 26 in Hearts."""
    alike = [
        new
        for new in plays
        if not new.play.deals
        and (due := new.setup.table.game.row_total(new.setup.table.rules))
        and due == sum(seat.score or 0 for seat in new.play.seats)
    ]
    if reading.excerpt and 2 * len(alike) > max(2, len(plays)):
        text = _(
            "Most rows add up to what one deal of %(game)s does. Are they deals?",
            game=alike[0].matched.game.name,
        )
        reading.warn(text)


def _warn_of_flags(new: NewPlay, reading: Reading) -> None:
    play = new.play
    if flags_contradict_places(play):
        reading.warn(_("Its places disagree with its flagged winner, who comes first."), play.where)
    elif reading.excerpt and (
        won := [each.score for each in play.seats if each.won and each.score is not None]
    ):
        best = min if new.setup.table.lowest_wins else max
        if best(won) != best(seat.score for seat in play.seats if seat.score is not None):
            reading.warn(_("Its winner does not have the best score, and wins all the same."), play.where)


def _warn_of_deals(new: NewPlay, reading: Reading) -> None:
    checked = new.audit()
    play, table = new.play, new.replay()
    translate = translator([seat.person.name for seat in play.seats])
    game = _("%(row)s, game %(label)s", row=play.where, label=shown(play.label)) if play.label else play.where
    slips = {line.before.deal_number: line.slips for line in checked.lines} if checked else {}
    if checked and reads_better_the_other_way(checked, running=play.is_running_totals):
        text = (
            _("These rows make more sense as each deal's scores. Try that instead.")
            if play.is_running_totals
            else _("These rows make more sense as running totals. Try that instead.")
        )
        reading.warn(text, game)
    for number, deal in enumerate(table.earlier, 1):
        for warning in (*deal.warnings, *slips.get(number, ())):
            if warning != PAST_THE_END:
                reading.warn(_("Deal %(number)s: %(cause)s", number=number, cause=translate(warning)), game)
    if table.game.has_calculator and not new.is_over and not new.played_on_past_the_end:
        text = (
            _("It stops before the rules end it, and is ranked as it stands, lowest first.")
            if table.lowest_wins
            else _("It stops before the rules end it, and is ranked as it stands, highest first.")
        )
        reading.warn(text, game)


def _warn_of_doubles(plan: PlaysPlan, same_file: set[int]) -> None:
    """Warns of a play that looks like a game that was typed in, or that came from another app."""
    known = [each for each in plan.plays if each.play.date and any(_player_ids(each))]
    if not known:
        return
    stored = defaultdict(list)
    results = Result.objects.filter(
        session__played_on__range=(known[0].play.date, known[-1].play.date), session__deleted_at=None
    )
    for session, day, game, *result in results.values_list(
        "session", "session__played_on", "session__game_slug", "player", "scaled_total", "place"
    ).iterator():
        if session not in same_file:
            stored[session, day, game].append(checksum([tuple(result)]))
    games = {(day, game, sum(results)) for (_session, day, game), results in stored.items()}
    for each in known:
        totals = (Result.scale(seat.score) for seat in each.play.seats)
        places: Sequence[int | None] = each.outcome.places or [None] * len(each.players)
        seats = zip(_player_ids(each), totals, places, strict=True)
        if (each.play.date, each.matched.game.slug, checksum(seats)) in games:
            text = _("The club has a game of that day with the same players and result. This adds another.")
            plan.reading.warn(text, each.play.where)


def _player_ids(new: NewPlay) -> Iterable[int | None]:
    return (match.player.pk if match else None for match in new.players)

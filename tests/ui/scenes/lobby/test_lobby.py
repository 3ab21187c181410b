"""Two whole apps that host and join from their menus, on loopback, with a clock that the test turns."""

import math
from functools import partial

import pygame
import pytest
from msgspec.structs import replace

from game.content.constants import DT
from game.modes.catalog import resuming
from game.modes.rivals.bracket import round_after
from game.modes.setup import Entrant, Run, Scorecard
from game.net.hosting.host import Host
from game.net.joining.guest import Guest
from game.storage.profile import Profile
from game.ui.field.units.players import tag_side
from game.ui.scenes.battle.overlays import name_place
from game.ui.scenes.lobby import hosting, joining, scene
from tests.net.rig import Rig, hull_of
from tests.scenario import destroy, team_of
from tests.ui.driver import Driver
from tests.ui.scenery import unit
from tests.ui.scenes.test_layout import text_faults, texts  # noqa: F401 (a fixture)

STEP = 3 * DT
WIDE_NAME = "W" * 16


class Pair:
    """Ann hosts, and Bo joins."""

    def __init__(self, content, folder):
        self.now = 1000.0
        self.ann, self.bo = Driver(content, folder / "ann"), Driver(content, folder / "bo")
        self.awake = [self.ann, self.bo]
        for game, name in ((self.ann, "Ann"), (self.bo, "Bo")):
            game.app.settings.name, game.app.settings.record_replays = name, False

    @property
    def host(self):
        return self.ann.app.services.party.host

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            for game in self.awake:
                game.app.update(STEP)

    def run_until(self, happened, meanwhile=lambda: None):
        for _ in range(round(40 / STEP)):
            if happened():
                return
            meanwhile()
            self.run(STEP)
        raise AssertionError(f"still waiting, on {self.ann.screen} and {self.bo.screen}")

    def reach(self, screen):
        """Skips every show, until both are on that screen."""
        both = self.ann, self.bo
        self.run_until(lambda: all(g.screen == screen for g in both), lambda: [g.skip_interlude() for g in both])
        self.run(0.6)

    def ask(self):
        self.bo.choose("Join a game")
        self.run(STEP)
        self.bo.tap("enter")

    def meet(self):
        self.ann.choose("Host a game", "Open the game")
        self.ask()
        self.run_until(lambda: self.ann.screen == "AskingScene")
        self.run(0.6)
        self.ann.choose("Let them in")
        self.run(0.6)

    def set_up(self, mode):
        self.ann.focus("Mode")
        while self.ann.item("Mode").value != mode:
            self.ann.tap("right")
        self.ann.choose(self.ann.scene._go.label)

    def fight_versus(self):
        self.set_up("versus")
        self.ann.choose("Launch")
        self.run_until(lambda: self.host.session.match.ticks > 5)
        return self.host.session.match


@pytest.fixture
def apart(content, tmp_path, monkeypatch):
    pair = Pair(content, tmp_path)
    monkeypatch.setattr(hosting, "Host", partial(Host, clock=lambda: pair.now))
    monkeypatch.setattr(joining, "Guest", partial(Guest, clock=lambda: pair.now))
    yield pair
    pair.bo.app.close()
    pair.ann.app.close()


@pytest.fixture
def pair(apart):
    apart.meet()
    return apart


@pytest.fixture
def clipboard(monkeypatch):
    held = [""]
    monkeypatch.setattr(pygame.scrap, "put_text", held.append)
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: held[-1])
    return held


def told(game):
    """Returns the heading and the cause on the plate over the field."""
    return game.scene.input._waiting.words


def test_nothing_listens_until_the_game_is_opened_or_after_it_is_closed(apart, nearby):
    apart.ann.choose("Host a game")
    assert (apart.host, nearby) == (None, [])
    apart.ann.choose("Open the game")
    assert [(game.host, game.invite.secret) for game in nearby] == [("Ann", b"")]
    apart.ann.tap("escape")
    assert (apart.ann.screen, apart.host, nearby) == ("TitleScene", None, [])


def test_somebody_who_is_turned_away_is_told_and_can_still_come_with_a_pasted_invite(apart, clipboard):
    ann, bo = apart.ann, apart.bo
    ann.choose("Host a game", "Open the game", "Copy invite")
    apart.ask()
    apart.run_until(lambda: ann.screen == "AskingScene")
    apart.run(0.6)
    ann.tap("escape")
    apart.run(0.3)
    assert bo.app.services.party.guest.ended == "The host did not let you in."
    bo.choose("Back")
    clipboard.append(f"Come and play: <{clipboard[-1]}>\r\nSee you")
    bo.send(pygame.KEYDOWN, scancode=pygame.KSCAN_V, key=pygame.K_v, mod=pygame.KMOD_LCTRL)
    bo.tap("enter")
    apart.run(0.6)
    assert (ann.screen, ann.app.services.party.partner.name) == ("HostLobby", "Bo")


def test_other_mods_or_rules_are_named(apart):
    mods = apart.bo.app.services.mods
    mods.content = replace(mods.content, arenas=dict(list(mods.content.arenas.items())[1:]))
    apart.ann.choose("Host a game", "Open the game")
    apart.ask()
    apart.run(0.6)
    assert "in its arenas" in apart.bo.app.services.party.guest.ended
    assert apart.bo.labels() == ["Join again", "Back"]


def test_a_name_is_typed_with_the_keys_that_steer_a_menu_and_is_kept(launch):
    game = launch()
    game.choose("Host a game")
    for letter in "sad\x1b w":
        game.tap(letter if letter in "sadw" else "space")
        game.send(pygame.TEXTINPUT, text=letter)
    game.tap("left", "left")
    game.send(pygame.KEYDOWN, scancode=pygame.KSCAN_BACKSPACE, key=0, mod=0)
    game.send(pygame.TEXTINPUT, text="é" * 30)
    game.tap("escape")
    assert launch().app.settings.name == "sa" + "é" * 12 + " w"


def test_two_players_with_no_names_meet_by_enter_alone(apart):
    ann, bo = apart.ann, apart.bo
    ann.app.settings.name = bo.app.settings.name = ""
    bo.choose("Join a game")
    bo.tap("enter")
    ann.choose("Host a game")
    ann.tap("enter", "enter")
    apart.run(STEP)
    bo.tap("enter")
    apart.run_until(lambda: ann.screen == "AskingScene")
    apart.run(0.6)
    ann.tap("enter")
    apart.run(0.6)
    assert [person.name for person in bo.app.services.party.people] == ["Host", "Player 2"]
    assert bo.scene.hint() == bo.content.units["fighter"].blurb


def test_right_leads_from_the_buttons_to_the_games(apart):
    apart.ann.choose("Host a game", "Open the game")
    apart.bo.choose("Join a game")
    apart.bo.focus("Back")
    apart.bo.tap("left")
    apart.run(STEP)
    apart.bo.tap("right")
    apart.run(STEP)
    assert apart.bo.scene.menu.focus.label == "Ann"


def test_a_game_that_is_closed_is_not_offered_again(pair):
    pair.ann.choose("Leave", "Close it")
    pair.run(0.3)
    assert pair.bo.labels() == ["Back"]


def test_keys_that_a_guest_tapped_in_the_lobby_do_not_fly_their_hull(pair):
    pair.bo.tap("space", "c", "q")
    match = pair.fight_versus()
    pair.run(0.3)
    assert (hull_of(match.snapshot(), 2).gauges.dash, len(match.snapshot().shots)) == (1, 0)


def test_whoever_lingers_at_a_pick_is_told_that_the_other_waits(pair, monkeypatch):
    monkeypatch.setattr(scene, "REMIND_AFTER", 1.0)
    pair.set_up("tournament")
    pair.ann.choose("Launch")
    pair.reach("CardScene")
    pair.run(1)
    assert "waits" not in pair.bo.app.notices.showing
    pair.ann.tap("enter")
    pair.run_until(lambda: pair.bo.app.notices.showing == "Ann is ready, and waits for you.")


def test_a_port_that_is_taken_is_told(pair):
    pair.bo.go_home()
    pair.bo.choose("Host a game")
    pair.bo.item("UDP port").replace(str(pair.host.invite.port))
    pair.bo.choose("Open the game")
    assert pair.bo.screen == "HostScene"
    assert f"cannot listen on port {pair.host.invite.port}" in pair.bo.app.notices.showing


def test_versus_has_the_guests_hull_a_verdict_for_each_and_a_rematch(pair):
    ann, bo = pair.ann, pair.bo
    for game in (ann, bo):
        game.app.settings.shows = game.app.settings.kill_cam = False
    bo.app.store.add_to_profile(Profile(unlocked=["gunship"]))
    bo.scene.enter()
    while bo.item("Your hull").value != "gunship":
        bo.tap("right")
    pair.run(0.3)
    match = pair.fight_versus()
    assert match.setup.red[0].hull == "gunship"
    pair.run_until(lambda: match.outcome, lambda: destroy(match, *team_of(match, "blue")))
    pair.reach("ResultsScene")
    assert [(game.scene.verdict, game.scene._won) for game in (ann, bo)] == [("BO WINS", False), ("BO WINS", True)]
    ann.choose("Retry")
    pair.run(3)
    assert told(ann) == ("Waiting for Bo", "They are still at the results of the last match.")
    assert "new match" in bo.app.notices.showing
    bo.choose("Next match")
    pair.run_until(lambda: pair.host.session.match.ticks > 5)


def test_the_loser_of_a_bout_and_its_winner_watch_their_shows_at_the_same_time(pair):
    match = pair.fight_versus()
    destroy(match, *team_of(match, "red"))
    pair.run_until(lambda: pair.bo.screen == "KillCam")
    assert (match.round, pair.ann.screen) == (2, "BestShot")


def test_results_say_that_the_host_has_gone_and_promise_no_next_match(pair):
    for game in pair.awake:
        game.app.settings.shows = game.app.settings.kill_cam = False
    match = pair.fight_versus()
    pair.run_until(lambda: match.outcome, lambda: destroy(match, *team_of(match, "blue")))
    pair.reach("ResultsScene")
    pair.host.close()
    pair.run(0.3)
    assert pair.bo.item("Back").hint == "The host has closed the game."


@pytest.mark.parametrize("places", [(300, 420), (300, 380), (40, 500), (750, 100), (60, 170)])
def test_a_name_is_never_written_over_a_tag(places):
    players = [unit(id=player, player=player, x=200.0, y=y) for player, y in enumerate(places, 1)]
    tags = [each.y + tag_side(each, players) * (math.hypot(each.half_length, each.half_width) + 33) for each in players]
    assert min(abs(name_place(each, players)[1] - tag) for each in players for tag in tags) > 20


def test_a_host_goes_on_alone_and_lets_the_guest_in_again(pair):
    pair.bo.tap("right")
    pair.run(0.3)
    ann, bo, match = pair.ann, pair.bo, pair.fight_versus()
    bo.tap("escape")
    pair.run(0.3)
    assert told(ann)[0] == "Bo has paused"
    bo.choose("Leave the game", "Leave the game")
    pair.run(0.3)
    stopped_at = match.ticks
    ann.tap("enter")
    pair.run(2)
    assert (told(ann)[0], match.ticks) == ("Waiting for Bo to come back", stopped_at)
    ann.tap("enter")
    pair.run_until(lambda: match.ticks > stopped_at + 5)
    pair.ask()
    pair.run(1)
    assert ann.screen == "BattleScene"
    ann.tap("escape")
    ann.choose("Players")
    pair.run(0.6)
    ann.choose("Let them in")
    pair.run_until(lambda: bo.screen == "BattleScene")
    assert bo.scene.session.local_players == [2]
    assert bo.scene.input._timing.countdown.running
    pair.run(0.3)
    assert ann.app.services.party.partner.hull == match.setup.red[0].hull != "fighter"


def test_a_guest_who_joins_survival_again_has_one_line_of_history(pair):
    ann, bo = pair.ann, pair.bo
    pair.set_up("survival")
    ann.choose("Launch")
    match = pair.host.session.match

    def score_and_leave():
        before = match.score
        pair.run_until(lambda: match.score > before, lambda: destroy(match, *team_of(match, "red")))
        pair.run(0.3)
        bo.go_home()
        pair.run(0.3)
        return [past.points for past in bo.app.store.profile.history]

    (first,) = score_and_leave()
    pair.ask()
    pair.run_until(lambda: ann.screen == "AskingScene")
    pair.run(0.6)
    ann.choose("Let them in")
    (second,) = score_and_leave()
    assert second > first


def test_a_hitch_passes_with_no_word_and_an_outage_is_counted_in_again(pair):
    pair.fight_versus()
    countdown = pair.ann.scene.input._timing.countdown
    for seconds, is_told in ((0.8, False), (3, True)):
        pair.awake.remove(pair.bo)
        pair.run(seconds)
        assert pair.host.session.waits
        assert bool(told(pair.ann)) == is_told
        pair.awake.append(pair.bo)
        pair.run(0.3)
        assert countdown.running == is_told


def test_a_guest_is_told_that_the_host_is_silent_and_then_why_the_game_is_over(pair):
    pair.fight_versus()
    pair.awake.remove(pair.ann)
    pair.run(2)
    assert told(pair.bo)[0] == "The host does not answer"
    pair.run_until(lambda: pair.bo.screen == "GuestLobby")
    pair.bo.tap("enter")
    assert "has not answered" in pair.bo.app.services.party.guest.ended
    assert pair.bo.labels() == ["Join again", "Back"]


def test_a_run_waits_for_a_pick_and_a_show_and_is_continued_from_the_lobby(pair):
    ann, bo = pair.ann, pair.bo
    ann.app.settings.kill_cam = False
    pair.set_up("tournament")
    ann.choose("Launch")
    pair.reach("CardScene")
    offered = bo.scene.pick.options
    bo.send(pygame.KEYDOWN, scancode=pygame.KSCAN_R, key=pygame.K_r, mod=0)
    ann.tap("enter")
    screens = set()
    pair.run_until(
        lambda: ann.screen == "BattleScene" and told(ann), lambda: (screens.add(bo.screen), ann.tap("enter"))
    )
    assert told(ann) == ("Waiting for Bo", "They are picking a card.")
    assert screens == {"CardScene"}
    assert bo.scene.pick.options != offered
    bo.tap("enter")
    match = pair.host.session.match
    pair.run_until(lambda: match.ticks > 5)
    destroy(match, *team_of(match, "blue"))
    pair.run_until(lambda: "watching" in str(told(ann)))
    builds = [entrant.cards for entrant in match.entrants]
    ann.tap("escape")
    ann.choose("End the match", "End the match")
    pair.run(0.3)
    assert (ann.screen, bo.screen, bo.app.store.tournament.run) == ("HostLobby", "GuestLobby", None)
    pair.set_up("Saved run")
    pair.run(0.3)
    assert [entrant.cards for entrant in bo.app.services.party.guest.session.facts().entrants] == builds


def test_a_guest_sees_the_bracket_after_a_duel_though_the_host_chooses_the_route(pair):
    ann, bo = pair.ann, pair.bo
    ann.app.settings.shows = bo.app.settings.shows = False
    entrants = [Entrant(hull="fighter", pilot=pilot) for pilot in ("p1", "p2")]
    cleared = round_after(ann.content, 0) - 1
    run = Run(seed=1, difficulty="normal", entrants=entrants, lives=3, cleared=cleared, record=Scorecard())
    ann.start(resuming(replace(run, choosing=True)))
    match = pair.host.session.match

    def play_on():
        destroy(match, *team_of(match, "red"))
        for game in (ann, bo):
            if game.screen in ("ScoutingScene", "CardScene"):
                game.tap("enter")

    pair.run_until(lambda: ann.screen == bo.screen == "BracketScene", play_on)
    pair.run_until(lambda: ann.screen == "BattleScene" and told(ann), partial(ann.tap, "enter"))
    assert told(ann) == ("Waiting for Bo", "They are reading the bracket or the scouting.")


def test_in_tactics_each_sees_whether_the_other_has_planned(pair):
    ann, bo = pair.ann, pair.bo
    pair.set_up("tactics")
    ann.choose("Launch")
    pair.run(0.6)
    assert ann.scene.input._waiting.in_brief == "Bo is planning."
    bo.tap("enter")
    pair.run(1)
    assert ann.scene.input._waiting.in_brief == "The other side is ready."
    assert told(bo) == ("Waiting for Ann", "They are planning the turn.")


def test_a_match_does_not_start_with_no_guest(apart):
    apart.ann.choose("Host a game", "Open the game", "Set up", "Launch")
    assert apart.ann.screen == "SquadSetup"
    assert "nobody has joined" in apart.ann.app.notices.showing


def test_a_guest_flies_with_the_scheme_that_they_choose_in_the_lobby(pair):
    pair.bo.focus("Controls")
    pair.bo.tap("right", "right")
    pair.fight_versus()
    assert (pair.bo.scene.players[0].aims_with_mouse, pair.ann.scene.players[0].aims_with_mouse) == (True, False)


def test_no_hull_is_offered_by_a_host_with_no_window(game, content):
    rig = Rig(content, name=None, seats=(1, 2))
    game.open(joining.GuestLobby(game.app.services, Guest(content, rig.host.invite, clock=rig.clock), watch=False))
    rig.update_host = lambda: (rig.host.poll(), game.app.update(DT))
    rig.run(1)
    assert (game.labels(), [person.hull for person in rig.host.lobby.people]) == (["Controls", "Leave"], [""])
    rig.close()


def test_the_widest_names_fit(apart, texts):  # noqa: F811
    ann, bo, faults = apart.ann, apart.bo, []
    ann.app.settings.name = bo.app.settings.name = WIDE_NAME
    apart.meet()
    for mode in hosting.FOR_TWO:
        apart.set_up(mode)
        apart.run(0.6)
        faults += text_faults(ann, texts) + text_faults(bo, texts)
        ann.tap("escape")
        faults += text_faults(ann, texts)
    assert faults == []


def test_a_match_that_a_guest_cannot_show_ends_the_match_and_not_the_game(pair, monkeypatch):
    pair.fight_versus()
    pair.bo.scene.preparation.finish()
    monkeypatch.setattr(pair.bo.scene, "draw", lambda: 1 / 0)
    pair.bo.app.wary_frame(STEP)
    pair.run(0.3)
    assert pair.bo.screen == "GuestLobby"
    assert "could not be shown" in pair.bo.app.services.party.guest.ended
    assert len(list(pair.bo.app.store.folder.glob("crash-*.log"))) == 1
    assert len(pair.host.lobby.people) == 1
    monkeypatch.setattr(pair.bo.scene, "draw", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        pair.bo.app.wary_frame(STEP)

"""The way into Tactics: the saved battle, the missions with their medals, and the free battle."""

from functools import partial

from pygame import FRect

from game.content.specs.missions import Medal, MissionSpec
from game.modes.setup import SetupError
from game.modes.tactics.setup import mission_setup
from game.play.battle_save import medals_of, resume
from game.ui.gfx.canvas import Canvas
from game.ui.navigation import Action, Move, Open
from game.ui.scenes.battle.starting import start, start_in_turns
from game.ui.scenes.breaks.briefing import draw_briefing, draw_medal
from game.ui.scenes.common.menu import LEFT, RIGHT, MenuScene, Question
from game.ui.scenes.common.replacing import describe_battle
from game.ui.scenes.common.services import Services
from game.ui.scenes.tactics.free_battle import FreeBattleScene
from game.ui.widgets.items import Button, Item, Pager
from game.ui.widgets.menu import column

LIST = FRect(LEFT, 216, 490, 570)
BRIEFING = FRect(640, 150, RIGHT - 640, 630)
ROWS = 12  # On a page of the list.
POSITION_DIFFERS = "The rules have changed since this battle was saved, so its position or its mission differs."


class MissionRow(Button):
    def __init__(self, number: int, mission: MissionSpec, won: tuple[Medal, ...], action: Action) -> None:
        super().__init__(mission.title, action)
        self.mission = mission
        self.won = won
        self._number = number

    def draw(self, canvas: Canvas, rect: FRect) -> None:
        self.draw_frame(canvas, rect)
        canvas.text(str(self._number), (rect.x + 44, rect.centery), 14, canvas.palette.dim_text, "right")
        canvas.text(self.label.upper(), (rect.x + 64, rect.centery), 15, self.ink(canvas), "left", rect.w - 180)
        for place, medal in enumerate(self.mission.medals):
            draw_medal(canvas, (rect.right - 84 + 27 * place, rect.centery), 9, medal in self.won)


class MissionsScene(MenuScene):
    """Lists the missions, with the briefing of the one in focus beside them."""

    heading = "Tactics"

    def __init__(self, services: Services) -> None:
        super().__init__(services.hardware)
        self._services = services
        self._rows: list[MissionRow] = []
        self._top: list[Item] = []

    def enter(self) -> None:
        """Builds the list afresh, and puts the focus on the saved battle or else the first mission not yet won."""
        self.audio.music("menu")
        self._services.store.refresh()
        saved, medals = self._services.store.tactics.battle, medals_of(self._services.store, self._services.content)
        self._medals, missions = medals, self._services.content.missions
        self._rows = rows = [
            MissionRow(number, mission, medals.get(name, ()), partial(self._launch, mission))
            for number, (name, mission) in enumerate(missions.items(), 1)
        ]
        won, most = sum(len(row.won) for row in rows), sum(len(row.mission.medals) for row in rows)
        apart = "Medals won with these mods are kept apart"  # Or the others would seem lost.
        lead = apart if self._services.content.mods else "Both sides plan, then the turn plays out at once. Medals"
        self.subheading = f"{lead}: {won} of {most}."
        hint = "Buy a squad, and fight the AI or a friend on any arena."
        top: list[Item] = [Button("Free battle", lambda: Open(FreeBattleScene(self._services)), hint)]
        if saved:
            where = describe_battle(self._services.content, saved)
            top.insert(0, Button("Continue", self._resume, where, primary=True))
        step = (LIST.w + 10) / len(top)
        for place, button in enumerate(top):
            button.rect = FRect(LEFT + place * step, BRIEFING.y, step - 10, 52)
        unwon = next((row for row in rows if not row.won), rows[0])
        self._top, self._shown = top, missions.get(saved.mission if saved else "", unwon.mission)
        height = min(LIST.h / min(len(rows), ROWS + 1) - 6, 52)  # A long list leaves its last row to the pager.
        for first in range(0, len(rows), ROWS):
            column(rows[first : first + ROWS], *LIST.topleft, LIST.w, height, 6)
        self._pager = Pager("Missions", len(rows), ROWS, FRect(LIST.x, LIST.y + ROWS * (height + 6), LIST.w, height))
        self._pager.value = rows.index(unwon) // ROWS * ROWS
        self.show(self._items(), top[0] if saved else unwon)

    def update(self, seconds: float) -> None:
        self.menu.items = self._items()
        super().update(seconds)

    def _items(self) -> list[Item]:
        return [*self._top, *self._pager.shown(self._rows), *self._pager.if_needed()]

    def draw_body(self) -> None:
        if isinstance(self.menu.focus, MissionRow):
            self._shown = self.menu.focus.mission
        draw_briefing(self.canvas, self._services.content, self._shown, self._medals, BRIEFING)

    def _launch(self, mission: MissionSpec) -> Move | None:
        return start_in_turns(self._services, mission_setup(mission))

    def _resume(self) -> Move | None:
        self._services.store.refresh()
        if (saved := self._services.store.tactics.battle) is None:
            self._services.notices.add(["That battle has ended in another window."])
            self.enter()
            return None
        try:
            setup, differs = resume(self._services.content, saved)
        except SetupError as error:
            answers = {"Leave it": None, "Discard it": partial(self._services.store.save_tactics, None, {})}
            text = f"{str(error)[:1].upper()}{str(error)[1:]}. Your medals are safe."
            return Open(Question(self.hardware, "This battle cannot be continued", text, answers))
        if differs:
            self._services.notices.add([POSITION_DIFFERS])
        return start(self._services, setup)

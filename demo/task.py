"""A piece of clerical work in a real application."""

from abc import ABC, abstractmethod
from pathlib import Path

from demo.desktop import Desktop, Process
from demo.hand import Hand
from demo.sheet import Row, read_sheet

SHEETS = Path(__file__).parent / "sheets"


class Task(ABC):
    name: str
    title: str  # part of the main window's title
    toolkit: str
    impossible_row: Row  # names something that the application does not hold

    @property
    def shown_sheet(self) -> Path:
        """One row for each demonstration."""
        return SHEETS / f"{self.name}-shown.csv"

    @property
    def new_sheet(self) -> Path:
        """Rows that no demonstration shows."""
        return SHEETS / f"{self.name}.csv"

    @property
    def shown_rows(self) -> list[Row]:
        return read_sheet(self.shown_sheet)

    @property
    def new_rows(self) -> list[Row]:
        return read_sheet(self.new_sheet)

    @abstractmethod
    def launch(self, desktop: Desktop, reordered: bool) -> Process:
        """Write the application's settings and first data, and start it."""

    @abstractmethod
    def enter(self, hand: Hand, row: Row) -> None:
        """Do the work for one row, from the home screen back to it, in the usual window."""

    @abstractmethod
    def saved(self, desktop: Desktop) -> list[Row]:
        """Every record in the application's file that was not there at launch, as a row."""

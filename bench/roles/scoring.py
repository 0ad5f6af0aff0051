"""Holds what `rpav see` found against a screen's answers."""

from dataclasses import dataclass, field

from bench.roles.answers import UNDESCRIBED, Answers, Element

# Neither AT-SPI nor a list box has a node for a table's line; its cells are scored.
UNSCORED = {"line"}
# These must cover their answer too. Any other need only lie in it: a click would land on it.
AREAS = {"table", "dialog"}
# A text may be found line by line. Its further pieces are neither right nor wrong.
TEXTS = {"label", "link", "cell"}


@dataclass
class Outcome:
    right: list[tuple[Element, Element]] = field(default_factory=list)  # found, and its answer
    wrong: list[Element] = field(default_factory=list)
    missed: list[Element] = field(default_factory=list)

    def __iadd__(self, other: "Outcome") -> "Outcome":
        self.right += other.right
        self.wrong += other.wrong
        self.missed += other.missed
        return self

    def of_role(self, role: str) -> "Outcome":
        return Outcome(
            [pair for pair in self.right if pair[0].role == role],
            [each for each in self.wrong if each.role == role],
            [each for each in self.missed if each.role == role],
        )

    def of_state(self, state: str) -> "Outcome":
        """Among the elements whose role is right."""
        return Outcome(
            [(a, b) for a, b in self.right if state in a.states and state in b.states],
            [a for a, b in self.right if state in a.states and state not in b.states],
            [b for a, b in self.right if state not in a.states and state in b.states],
        )

    @property
    def precision(self) -> float:
        return len(self.right) / max(1, len(self.right) + len(self.wrong))

    @property
    def recall(self) -> float:
        return len(self.right) / max(1, len(self.right) + len(self.missed))


def fits(found: Element, answer: Element) -> bool:
    if found.role != answer.role:
        return False
    covers = answer.box.lies_mostly_in(found.box)
    if found.role in ("checkbox", "radio_button"):  # a page's answer is the box without its label
        return covers or found.box.lies_mostly_in(answer.box)
    return found.box.lies_mostly_in(answer.box) and (covers or found.role not in AREAS)


def score(found: list[Element], answers: Answers) -> Outcome:
    undescribed = [each.box for each in answers.elements if each.role == UNDESCRIBED]
    outcome = Outcome(missed=[each for each in answers.elements if each.role != UNDESCRIBED])
    for element in found:
        if element.role in UNSCORED or not element.box.lies_mostly_in(answers.area):
            continue
        if answer := next((each for each in outcome.missed if fits(element, each)), None):
            outcome.missed.remove(answer)
            outcome.right.append((element, answer))
        elif element.role in TEXTS and any(fits(element, each) for each in answers.elements):
            continue
        elif not any(element.box.lies_mostly_in(box) for box in undescribed):
            outcome.wrong.append(element)
    return outcome

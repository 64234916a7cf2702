from __future__ import annotations

from dataclasses import dataclass, field
from itertools import groupby
from math import prod
from typing import Iterator, Optional


@dataclass(frozen=True)
class Cell:
    tile: Optional[str]
    value: int
    fresh: bool
    premium: str

    def factor(self, double: str, triple: str) -> int:
        return {double: 2, triple: 3}.get(self.premium, 1) if self.fresh else 1


@dataclass(order=True)
class Word:
    text: str
    score: int = field(compare=False)

    @classmethod
    def of(cls, cells: list[Cell]) -> Word:
        base = sum(c.value * c.factor("l", "L") for c in cells)
        return cls("".join(c.tile for c in cells), base * prod(c.factor("w", "W") for c in cells))


def words(board: list[list[Cell]]) -> Iterator[Word]:
    for line in [*board, *zip(*board)]:
        for filled, group in groupby(line, key=lambda c: c.tile is not None):
            run = list(group)
            if filled and len(run) > 1 and any(c.fresh for c in run):
                yield Word.of(run)


def main() -> None:
    values = {t: int(v) for t, v in (input().split() for _ in range(int(input())))}
    _, height = map(int, input().split())
    grids = [[input() for _ in range(height)] for _ in range(3)]
    board = [
        [Cell(None if n == "." else n, values.get(n, 0), o != n, p) for p, o, n in zip(*rows)]
        for rows in zip(*grids)
    ]
    found = sorted(words(board))
    bonus = 50 if sum(c.fresh for row in board for c in row) == 7 else 0
    for word in found:
        print(f"{word.text} {word.score}")
    if bonus:
        print(f"Bonus {bonus}")
    print(f"Total {sum(w.score for w in found) + bonus}")


if __name__ == "__main__":
    main()

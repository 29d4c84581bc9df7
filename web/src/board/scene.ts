// What a board shows, by side of the table.
import type { PositionInfo, Seat } from "barpoint";

import type { Settings } from "../settings";
import { BAR, OFF, other, type Side } from "./geometry";

const CHECKERS = 15;

/** A position as far as it can be seen. It need not be legal. */
export type Shown = Pick<
  PositionInfo,
  "board" | "dice" | "cube" | "owner" | "score" | "cube_limit" | "jacoby" | "beavers"
> &
  Partial<Pick<PositionInfo, "doubled" | "pips">>;

export type BySide<T> = Record<Side, T>;
export type Colour = Settings["colour"];

export function bySide<T>(first: Side, [ours, theirs]: [T, T]): BySide<T> {
  return first === "near" ? { near: ours, far: theirs } : { near: theirs, far: ours };
}

/** The reverse of `bySide`. */
export function inOrder<T>(first: Side, sides: BySide<T>): [T, T] {
  return [sides[first], sides[other(first)]];
}

/** The bottom seat is the near side. */
export function sideOf({ seat }: { seat: Seat }): Side {
  return seat === "bottom" ? "near" : "far";
}

export function colours(near: Colour): BySide<Colour> {
  return { near, far: near === "light" ? "dark" : "light" };
}

/** Each player's checkers by place, in his own numbering. */
export function stacks(board: number[], mover: Side): BySide<number[]> {
  const own = (counts: number[]): number[] => {
    const onBoard = counts.slice(1).map((count) => Math.max(count, 0));
    return [Math.max(0, CHECKERS - onBoard.reduce((sum, count) => sum + count)), ...onBoard];
  };
  return bySide(mover, [own(board), own(flipped(board))]);
}

/** The 26 counts as the other player sees them. */
export function flipped(board: number[]): number[] {
  return board.map((count) => -count || 0).reverse();
}

export function placeName(place: number): string {
  return place === BAR ? "bar" : place === OFF ? "off" : `point ${place}`;
}

/** The board in words, for those who cannot see it. */
export function describe(position: Shown, mover: Side, colour: BySide<Colour>): string {
  const checkers = (side: Side): string => {
    const places = stacks(position.board, mover)[side].map((count, place) => {
      return count ? `${count} ${place === OFF ? "" : "on "}${placeName(place)}` : "";
    });
    return `${colour[side]} has ${places.filter(Boolean).reverse().join(", ")}`;
  };
  const owner = {
    centre: "in the centre",
    mover: `${colour[mover]}'s`,
    opponent: `${colour[other(mover)]}'s`,
  };
  const turn = position.dice
    ? `is to play ${position.dice.join(" and ")}`
    : position.doubled
      ? "has doubled"
      : "is on roll";
  return `Board: ${colour[mover]} ${turn}; the cube is ${owner[position.owner]} at ${position.cube}; ${checkers(mover)}; ${checkers(other(mover))}.`;
}

// Where things are on the picture of the board.

export type Side = "near" | "far";
export interface Spot {
  x: number;
  y: number;
}
export interface Zone extends Spot {
  width: number;
  height: number;
}

/** Places are in their own player's numbering: these two, and the points between. */
export const OFF = 0;
export const BAR = 25;

export const CHECKER = 64;
export const POINT = 68;
export const HALF = 6 * POINT;
export const BAR_WIDTH = 72;
export const EDGE = 14;
export const RAIL = 32;
export const TRAY = 56;
export const SLAB = 21;
export const WIDTH = 3 * EDGE + 2 * HALF + BAR_WIDTH + TRAY;
export const HEIGHT = 2 * RAIL + 10 * CHECKER + 76;
export const MIDDLE = HEIGHT / 2;

export function other(side: Side): Side {
  return side === "near" ? "far" : "near";
}

/** How many checkers of a stack are drawn. A number tells of any more. */
export function slots(place: number): number {
  return place === BAR ? 3 : 5;
}

export class Geometry {
  constructor(readonly home: "left" | "right") {}

  /** Mirrors a distance from the left if the home boards are there. */
  x(x: number): number {
    return this.home === "right" ? x : WIDTH - x;
  }

  get barX(): number {
    return this.x(EDGE + HALF + BAR_WIDTH / 2);
  }

  /** The middles of the left and the right half. */
  get halves(): [number, number] {
    return [this.barX - (HALF + BAR_WIDTH) / 2, this.barX + (HALF + BAR_WIDTH) / 2];
  }

  /** Where a stack starts, and whether it grows down (1) or up (-1). */
  base(side: Side, place: number): Spot & { direction: number } {
    const away = side === "near" ? -1 : 1;
    if (place === BAR) return { x: this.barX, y: MIDDLE + 38 * away, direction: away };
    const direction = place <= 12 ? away : -away;
    const column = place <= 12 ? 12 - place : place - 13;
    const x =
      place === OFF ? WIDTH - EDGE - TRAY / 2 : EDGE + (column + 0.5) * POINT + (column < 6 ? 0 : BAR_WIDTH);
    return { x: this.x(x), y: direction > 0 ? RAIL : HEIGHT - RAIL, direction };
  }

  /** The centre of a stack's checker, counted from 0. */
  spot(side: Side, place: number, index: number): Spot {
    const { x, y, direction } = this.base(side, place);
    const distance =
      place === OFF ? (index + 0.5) * SLAB + 4 : (Math.min(index, slots(place) - 1) + 0.5) * CHECKER;
    return { x, y: y + direction * distance };
  }

  /** What can be touched to mean a place. */
  zone(side: Side, place: number): Zone {
    const { x, y, direction } = this.base(side, place);
    const height = MIDDLE - RAIL - (place === BAR ? 38 : 0);
    return { x: x - POINT / 2, y: direction > 0 ? y : y - height, width: POINT, height };
  }
}

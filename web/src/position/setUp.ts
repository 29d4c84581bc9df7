import type { PositionInfo } from "barpoint";

import { flipped } from "../board/scene";

/** The parts of a position, as the `set_up` command takes them. */
export type SetUp = Pick<
  PositionInfo,
  "board" | "dice" | "cube" | "owner" | "score" | "jacoby" | "beavers" | "cube_limit" | "seat"
>;

export function partsOf({
  board,
  dice,
  cube,
  owner,
  score,
  jacoby,
  beavers,
  cube_limit,
  seat,
}: PositionInfo): SetUp {
  return { board, dice, cube, owner, score, jacoby, beavers, cube_limit, seat };
}

/** The same picture with the other player on roll. */
export function handedOver(parts: SetUp): SetUp {
  const { board, owner, score, seat } = parts;
  return {
    ...parts,
    board: flipped(board),
    owner: ({ centre: "centre", mover: "opponent", opponent: "mover" } as const)[owner],
    score: score && { ...score, points: [score.points[1], score.points[0]] },
    seat: seat === "top" ? "bottom" : "top",
  };
}

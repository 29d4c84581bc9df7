import type { ReactNode } from "react";

import { useSettings } from "../settings";
import { capitalised, matchLength } from "../ui/format";
import type { Side } from "./geometry";
import { type BySide, bySide, colours, type Shown } from "./scene";

/** Such as `7-point match, Crawford`. */
export function rulesOf({ score, jacoby, beavers }: Shown): string {
  const rules = [
    matchLength(score?.length ?? 0),
    score?.crawford && "Crawford",
    jacoby && "Jacoby",
    beavers && "beavers",
  ];
  return rules.filter(Boolean).join(", ");
}

/** What players without names are called. */
export function useColourNames(): BySide<string> {
  const { near, far } = colours(useSettings().colour);
  return { near: capitalised(near), far: capitalised(far) };
}

interface Props {
  position: Shown;
  mover: Side;
  names: BySide<string>;
  /** The score, where it is not the position's. */
  points?: BySide<number>;
  /** The pip counts while checkers are being moved. */
  pips?: Shown["pips"];
  /** The board. */
  children: ReactNode;
  isOver?: boolean;
}

/** A board between its two players. */
export function Table({
  position,
  mover,
  names,
  points,
  pips = position.pips,
  children,
  isOver,
}: Props): ReactNode {
  const colour = colours(useSettings().colour);
  const { score } = position;
  const player = (side: Side): ReactNode => {
    const won = (points ?? (score && bySide(mover, score.points)))?.[side];
    return (
      <div className="player">
        <span className={`disc ${colour[side]}`} role="img" aria-label={`${colour[side]} checkers`} />
        <b>
          <bdi>{names[side]}</bdi>
        </b>
        {won !== undefined && (
          <span className="points" title="Score">
            {score ? `${Math.min(won, score.length)} of ${score.length}` : won}
          </span>
        )}
        {pips && <span className="soft">{bySide(mover, pips)[side]} pips</span>}
        <span className="soft aside">
          {side === "far" && (score?.crawford ? <b>Crawford</b> : rulesOf(position))}
        </span>
        {side === mover && !isOver && <span className="turn">On roll</span>}
      </div>
    );
  };
  return (
    <div className="table">
      {player("far")}
      {children}
      {player("near")}
    </div>
  );
}

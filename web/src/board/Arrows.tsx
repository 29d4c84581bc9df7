import type { Move } from "barpoint";
import type { ReactNode } from "react";

import type { Geometry, Side, Spot } from "./geometry";
import { PALETTE } from "./palette";

/** A play to draw. The best has solid arrows, and any other dashed ones. */
export interface Drawn {
  steps: Move[];
  isBest: boolean;
}

function Arrow({ from, to, isBest }: { from: Spot; to: Spot; isBest: boolean }): ReactNode {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  // The two kinds bow in opposite directions, so that a move they share shows twice.
  const bow = (isBest ? 1 : -1) * Math.min(26, length / 7);
  const tip = `translate(${length} 0) rotate(${(Math.atan2(-bow, length / 2) * 180) / Math.PI})`;
  const shaft = `M0 0Q${length / 2} ${bow} ${length - 20} ${(40 * bow) / length}`;
  const [colour, dashes] = isBest ? [PALETTE.best, undefined] : [PALETTE.rival, "10 16"];
  return (
    <g
      transform={`translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`}
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <path d={shaft} fill="none" stroke="#2a1d05b0" strokeWidth={12} strokeDasharray={dashes} />
      <path d="M2 0l-29 -15v30z" transform={tip} fill={colour} stroke="#2a1d05b0" strokeWidth={2} />
      <path d={shaft} fill="none" stroke={colour} strokeWidth={8} strokeDasharray={dashes} />
    </g>
  );
}

export function Arrows({
  geometry,
  side,
  counts,
  play,
}: {
  geometry: Geometry;
  side: Side;
  counts: number[];
  play: Drawn;
}): ReactNode {
  const [heights, arrows] = [[...counts], [] as ReactNode[]];
  for (const { start, end } of play.steps) {
    const [left, landed] = [(heights[start] ?? 1) - 1, heights[end] ?? 0];
    [heights[start], heights[end]] = [left, landed + 1];
    const [from, to] = [geometry.spot(side, start, left), geometry.spot(side, end, landed)];
    arrows.push(<Arrow key={arrows.length} from={from} to={to} isBest={play.isBest} />);
  }
  return <g className="appears">{arrows}</g>;
}

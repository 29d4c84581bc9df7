import { type ReactNode, useState } from "react";

import { CHECKER, type Geometry, OFF, type Side, SLAB, slots, type Spot, TRAY } from "./geometry";
import { PALETTE } from "./palette";
import type { Colour } from "./scene";

const RADIUS = CHECKER / 2 - 1;

/** The top checker of a place, picked up and perhaps carried off. */
export interface Lifted {
  place: number;
  at?: Spot;
}

/** Names the checkers of each place so that as few as possible move, which lets those glide. */
function follow(before: number[][], counts: number[]): number[][] {
  const free = before.flatMap((names, place) => names.slice(counts[place]));
  let fresh = Math.max(0, ...before.flat());
  const fill = (count: number, place: number): number[] =>
    Array.from({ length: count }, (_, index) => before[place]?.[index] ?? free.shift() ?? (fresh += 1));
  return counts.map(fill);
}

interface Props {
  geometry: Geometry;
  side: Side;
  colour: Colour;
  counts: number[];
  lifted?: Lifted;
}

/** One player's checkers. */
export function Checkers({ geometry, side, colour, counts, lifted }: Props): ReactNode {
  const [names, setNames] = useState(() => follow([], counts));
  if (names.some((stack, place) => stack.length !== counts[place])) setNames(follow(names, counts));
  const paint = PALETTE[colour];
  const checkers = names.flatMap((stack, place) =>
    stack.map((name, index) => ({
      name,
      place,
      index,
      isLifted: lifted?.place === place && index === stack.length - 1,
    })),
  );
  return (
    <g>
      {checkers
        .sort((a, b) => a.name - b.name)
        .map(({ name, place, index, isLifted }) => {
          const carried = isLifted ? lifted?.at : undefined;
          const { x, y } = carried ?? geometry.spot(side, place, index);
          return (
            <g
              key={name}
              className={carried ? undefined : "glides"}
              style={{ transform: `translate(${x}px, ${y}px)` }}
            >
              {place === OFF ? (
                <rect
                  x={4 - TRAY / 2}
                  y={1.5 - SLAB / 2}
                  width={TRAY - 8}
                  height={SLAB - 3}
                  rx={4}
                  fill={`url(#${colour})`}
                  stroke={paint.ring}
                />
              ) : (
                <>
                  {index < slots(place) && <circle cx={1} cy={3} r={RADIUS + 0.5} fill="#0004" />}
                  <circle r={RADIUS} fill={`url(#${colour})`} stroke={paint.rim} strokeWidth={1.5} />
                  <circle r={RADIUS - 9} fill="none" stroke={paint.ring} strokeWidth={1.5} />
                </>
              )}
            </g>
          );
        })}
      {counts.map((all, place) => {
        const isLifted = lifted?.place === place;
        const [count, spot] = [all - Number(isLifted && !!lifted.at), geometry.spot(side, place, all - 1)];
        return (
          <g key={place}>
            {place !== OFF && count > slots(place) && (
              <text {...spot} fill={paint.ink} fontSize={28}>
                {count}
              </text>
            )}
            {isLifted && !lifted.at && (
              <circle cx={spot.x} cy={spot.y} r={RADIUS} fill="none" stroke={PALETTE.best} strokeWidth={6} />
            )}
          </g>
        );
      })}
    </g>
  );
}

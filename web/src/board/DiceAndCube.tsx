import type { ReactNode } from "react";

import { type Geometry, MIDDLE, other, RAIL, type Side } from "./geometry";
import { PALETTE } from "./palette";
import type { Colour, Shown } from "./scene";

const SIZE = 56;
/** Each face's pips, as cells of a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

interface Props {
  geometry: Geometry;
  position: Shown;
  mover: Side;
}

function Block({ colour }: { colour: Colour }): ReactNode {
  const square = { x: -SIZE / 2, y: -SIZE / 2, width: SIZE, height: SIZE, rx: 11 };
  return (
    <>
      <rect {...square} transform="translate(1 3)" fill="#0004" />
      <rect {...square} fill={`url(#${colour})`} stroke={PALETTE[colour].rim} strokeWidth={1.5} />
    </>
  );
}

/** The roll, on the mover's right. While it is played, the dice that are not `left` fade. */
export function Dice({
  geometry,
  position,
  mover,
  colour,
  left,
}: Props & { colour: Colour; left?: number[] }): ReactNode {
  if (!position.dice) return null;
  const isDouble = position.dice[0] === position.dice[1];
  const faces = isDouble && left ? [...position.dice, ...position.dice] : position.dice;
  const centre = geometry.halves[mover === "near" ? 1 : 0];
  return (
    <g key={`${mover} ${position.dice.join()}`} className="appears">
      {faces.map((face, index) => {
        const isUsed = left && (isDouble ? index < faces.length - left.length : !left.includes(face));
        const x = centre + (index - (faces.length - 1) / 2) * (SIZE + 14);
        return (
          <g
            key={index}
            transform={`translate(${x} ${MIDDLE}) scale(${isUsed ? 0.7 : 1})`}
            opacity={isUsed ? 0.45 : 1}
          >
            <Block colour={colour} />
            {PIPS[face]?.map((cell) => (
              <circle
                key={cell}
                cx={((cell % 3) - 1) * 14.5}
                cy={(Math.floor(cell / 3) - 1) * 14.5}
                r={5.2}
                fill={PALETTE[colour].ink}
              />
            ))}
          </g>
        );
      })}
    </g>
  );
}

/** The cube: on the bar at its owner's end, or on the felt while it is offered. */
export function Cube({ geometry, position, mover }: Props): ReactNode {
  const { cube, owner, doubled, score, cube_limit } = position;
  if (cube_limit === 1 || score?.crawford) return null;
  const towards = (side: Side): number => (side === "near" ? 1 : -1) * (MIDDLE - RAIL - SIZE / 2);
  const offset = { centre: 0, mover: towards(mover), opponent: towards(other(mover)) }[owner];
  const [x, y] = doubled
    ? [geometry.halves[mover === "near" ? 1 : 0], MIDDLE]
    : [geometry.barX, MIDDLE + offset];
  const value = doubled ? 2 * cube : cube;
  return (
    <g className="glides" style={{ transform: `translate(${x}px, ${y}px)` }}>
      <Block colour="light" />
      <text fill={PALETTE.light.ink} fontSize={Math.min(32, 80 / String(value).length)}>
        {value}
      </text>
    </g>
  );
}

import { memo, type ReactNode } from "react";

import { CHECKER, Geometry, HALF, HEIGHT, OFF, POINT, RAIL, type Side, SLAB, TRAY, WIDTH } from "./geometry";
import { PALETTE } from "./palette";

const POINTS = Array.from({ length: 24 }, (_, index) => index + 1);

function stops([first, last]: readonly [string, string]): ReactNode {
  return (
    <>
      <stop stopColor={first} />
      <stop offset={1} stopColor={last} />
    </>
  );
}

/** The empty board, with its points numbered for the mover, and the gradients that all on it use. */
export const Surface = memo(function Surface({
  home,
  mover,
}: {
  home: Geometry["home"];
  mover: Side;
}): ReactNode {
  const geometry = new Geometry(home);
  return (
    <>
      <defs>
        <linearGradient id="frame" x2={0.3} y2={1}>
          {stops(PALETTE.frame)}
        </linearGradient>
        <radialGradient id="felt" r={0.75}>
          {stops(PALETTE.felt)}
        </radialGradient>
        <linearGradient id="light" x2={0.6} y2={1}>
          {stops(PALETTE.light.face)}
        </linearGradient>
        <linearGradient id="dark" x2={0.6} y2={1}>
          {stops(PALETTE.dark.face)}
        </linearGradient>
      </defs>
      <rect width={WIDTH} height={HEIGHT} rx={18} fill="url(#frame)" />
      {geometry.halves.map((x) => (
        <rect
          key={x}
          x={x - HALF / 2}
          y={RAIL}
          width={HALF}
          height={HEIGHT - 2 * RAIL}
          fill="url(#felt)"
          stroke="#0005"
          strokeWidth={3}
        />
      ))}
      {POINTS.map((point) => {
        const { x, y, direction } = geometry.base(mover, point);
        const colour = PALETTE.points[(point + Number(mover === "far")) % 2];
        return (
          <g key={point}>
            <path
              d={`M${x - POINT / 2 + 2} ${y}h${POINT - 4}L${x} ${y + direction * 4.7 * CHECKER}z`}
              fill={colour}
            />
            <text x={x} y={y - (direction * RAIL) / 2} fill={PALETTE.numbers} fontSize={20}>
              {point}
            </text>
          </g>
        );
      })}
      {(["near", "far"] as const).map((side) => {
        const [{ x, y, direction }, height] = [geometry.base(side, OFF), 15 * SLAB + 8];
        return (
          <rect
            key={side}
            x={x - TRAY / 2}
            y={direction > 0 ? y : y - height}
            width={TRAY}
            height={height}
            rx={7}
            fill={PALETTE.tray}
          />
        );
      })}
    </>
  );
});

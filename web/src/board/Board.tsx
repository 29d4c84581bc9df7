import "./board.css";

import type { ComponentProps, ReactNode, Ref } from "react";

import { useSettings } from "../settings";
import { Arrows, type Drawn } from "./Arrows";
import { Checkers, type Lifted } from "./Checkers";
import { Cube, Dice } from "./DiceAndCube";
import { Geometry, HEIGHT, OFF, other, type Side, type Spot, WIDTH } from "./geometry";
import { PALETTE } from "./palette";
import { colours, describe, type Shown, stacks } from "./scene";
import { Surface } from "./Surface";

export interface BoardProps {
  position: Shown;
  /** The side of the player on roll. */
  mover: Side;
  plays?: Drawn[];
}

interface Extras {
  diceLeft?: number[];
  lifted?: Lifted;
  /** The places where the lifted checker may land. */
  targets?: number[];
  /** `Place` buttons, to lie over the picture. */
  children?: ReactNode;
  ref?: Ref<SVGSVGElement>;
}

export function Board({
  position,
  mover,
  plays = [],
  diceLeft,
  lifted,
  targets = [],
  children,
  ref,
}: BoardProps & Extras): ReactNode {
  const { home, colour: near } = useSettings();
  const [geometry, colour, counts] = [new Geometry(home), colours(near), stacks(position.board, mover)];
  return (
    <div className="board">
      <svg
        ref={ref}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        role="img"
        aria-label={describe(position, mover, colour)}
        fontFamily="Inter, system-ui, sans-serif"
        fontWeight={600}
        textAnchor="middle"
        dominantBaseline="central"
      >
        <Surface home={home} mover={mover} />
        <Cube geometry={geometry} position={position} mover={mover} />
        <Dice geometry={geometry} position={position} mover={mover} colour={colour[mover]} left={diceLeft} />
        {(lifted?.at ? [other(mover), mover] : (["far", "near"] as const)).map((side) => (
          <Checkers
            key={side}
            geometry={geometry}
            side={side}
            colour={colour[side]}
            counts={counts[side]}
            lifted={side === mover ? lifted : undefined}
          />
        ))}
        {targets.map((place) => {
          const { x, y } = geometry.spot(mover, place, (counts[mover][place] ?? 0) + Number(place === OFF));
          return (
            <circle
              key={place}
              cx={x}
              cy={y}
              r={22}
              fill={`${PALETTE.best}70`}
              stroke={PALETTE.best}
              strokeWidth={5}
            />
          );
        })}
        {plays.map((play) => (
          <Arrows
            key={JSON.stringify(play)}
            geometry={geometry}
            side={mover}
            counts={counts[mover]}
            play={play}
          />
        ))}
      </svg>
      {children}
    </div>
  );
}

/** An unseen button over a point, the bar or the tray. */
export function Place({
  side,
  place,
  ...rest
}: { side: Side; place: number } & ComponentProps<"button">): ReactNode {
  const { x, y, width, height } = new Geometry(useSettings().home).zone(side, place);
  const share = (part: number, whole: number): string => `${(100 * part) / whole}%`;
  const style = {
    left: share(x, WIDTH),
    top: share(y, HEIGHT),
    width: share(width, WIDTH),
    height: share(height, HEIGHT),
  };
  return <button type="button" className="place" style={style} {...rest} />;
}

/** Where on the picture an event of a `Place` is. */
export function spotOf(event: { currentTarget: Element; clientX: number; clientY: number }): Spot {
  const box = (event.currentTarget.parentElement ?? event.currentTarget).getBoundingClientRect();
  return {
    x: ((event.clientX - box.x) / box.width) * WIDTH,
    y: ((event.clientY - box.y) / box.height) * HEIGHT,
  };
}

import type { MouseEvent, ReactNode } from "react";

import { Board, Place, spotOf } from "../board/Board";
import { BAR, CHECKER, Geometry, other, type Side, slots } from "../board/geometry";
import { colours, type Shown } from "../board/scene";
import { useSettings } from "../settings";

interface Props {
  position: Shown;
  mover: Side;
  /** Whose checkers a tap puts down. The other button of a mouse puts down the opponent's. */
  brush: Side;
  onChange: (board: number[]) => void;
}

/** A board on which a tap makes a stack as high as the spot that was tapped, or takes its top checker away. */
export function EditingBoard({ position, mover, brush, onChange }: Props): ReactNode {
  const { home, colour } = useSettings();
  const signOf = (side: Side): number => (side === mover ? 1 : -1);

  return (
    <Board position={position} mover={mover}>
      {position.board.map((count, index) => {
        // The first count is the opponent's bar. A bar takes only its own player's checkers.
        const [side, place] = index === 0 ? [other(mover), BAR] : [mover, index];
        const set = (value: number): void => onChange(position.board.with(index, value));

        function paint(event: MouseEvent, painter: Side): void {
          const sign = signOf(place === BAR ? side : painter);
          const [own, { y }] = [Math.max(0, sign * count), new Geometry(home).base(side, place)];
          const isKey = event.type === "click" && event.detail === 0;
          const height = isKey ? Infinity : Math.ceil(Math.abs(spotOf(event).y - y) / CHECKER);
          set(
            sign *
              (height > slots(place) ? own + 1 : height === Math.min(own, slots(place)) ? own - 1 : height),
          );
        }

        const checkers = count
          ? `${Math.abs(count)} ${colours(colour)[count > 0 ? mover : other(mover)]}`
          : "empty";
        return (
          <Place
            key={index}
            side={side}
            place={place}
            aria-label={`${place === BAR ? `Bar of ${colours(colour)[side]}` : `Point ${place}`}: ${checkers}`}
            onClick={(event) => paint(event, brush)}
            onContextMenu={(event) => (event.preventDefault(), paint(event, other(brush)))}
            onKeyDown={({ key }) => ["Backspace", "Delete"].includes(key) && set(count - Math.sign(count))}
          />
        );
      })}
    </Board>
  );
}

import type { Move } from "barpoint";
import { type PointerEvent, type ReactNode, useRef, useState } from "react";

import { useSettings } from "../settings";
import { useKeyed } from "../ui/useKeyed";
import { Board, type BoardProps, Place, spotOf } from "./Board";
import type { Lifted } from "./Checkers";
import { BAR, CHECKER, Geometry, type Spot, WIDTH } from "./geometry";
import { placeName } from "./scene";
import type { Moving } from "./useMoving";

const PLACES = Array.from({ length: BAR + 1 }, (_, index) => BAR - index);

const startOf = (route: Move[]): number | undefined => route[0]?.start;
const endOf = (route: Move[]): number => route.at(-1)?.end ?? 0;

/**
 * Chrome takes a quick drag for a fling even where nothing may scroll, and spends the next tap on stopping it.
 * React's own listener is passive, and could not prevent that.
 */
function preventFlings(place: HTMLButtonElement): () => void {
  const prevent = (event: TouchEvent): void => event.preventDefault();
  place.addEventListener("touchmove", prevent, { passive: false });
  return () => place.removeEventListener("touchmove", prevent);
}

interface Props extends BoardProps {
  moving?: Moving;
  /** Hears of the play once it is whole. */
  onPlay?: (play: string) => void;
  /** A tap where the near dice lie. It is a shortcut, so the screen has a button for it too. */
  onDice?: () => void;
}

/**
 * A board on which the mover's checkers can be dragged, or picked and then put down.
 * Picking a checker twice moves it by the larger die.
 */
export function MovingBoard({ position, mover, plays, moving, onPlay, onDice }: Props): ReactNode {
  const geometry = new Geometry(useSettings().home);
  const [picked, setPicked] = useKeyed<number | undefined>(
    `${moving?.board.join()} ${moving?.dice_left.join()}`,
    undefined,
  );
  const [dragged, setDragged] = useState<Lifted>();
  const press = useRef<{ place: number; from: Spot; isDrag: boolean }>(undefined);
  const lifted = dragged ?? (picked === undefined ? undefined : { place: picked });
  const routesFrom = (place?: number): Move[][] =>
    moving?.routes.filter((route) => startOf(route) === place) ?? [];
  const open = routesFrom(lifted?.place);

  function take(route: Move[] | undefined): void {
    const play = route && moving?.move(route);
    if (play) onPlay?.(play);
  }

  function tap(place: number): void {
    const own = routesFrom(place);
    const route = open.find((route) => endOf(route) === place) ?? (place === picked ? own[0] : undefined);
    setPicked(!route && own.length ? place : undefined);
    take(route);
  }

  function drag(event: PointerEvent, place: number): void {
    if (!press.current || !event.currentTarget.hasPointerCapture(event.pointerId)) return;
    const [at, { from }] = [spotOf(event), press.current];
    press.current.isDrag ||= Math.hypot(at.x - from.x, at.y - from.y) > CHECKER / 2;
    if (press.current.isDrag) setDragged({ place, at });
  }

  // A phone may withhold the click of a tap that closely follows a drag.
  function release(event: PointerEvent, place: number): void {
    if (event.button !== 0 || press.current?.place !== place) return;
    const at = spotOf(event);
    const isOver = (route: Move[]): boolean => {
      const { x, y, width, height } = geometry.zone(mover, endOf(route));
      return at.x >= x && at.x <= x + width && Math.abs(at.y - y - height / 2) <= (height + CHECKER) / 2;
    };
    if (press.current.isDrag) take(routesFrom(place).find(isOver));
    else tap(place);
  }

  return (
    <Board
      position={moving ? { ...position, board: moving.board } : position}
      mover={mover}
      plays={moving?.hasMoved || lifted ? [] : plays}
      diceLeft={moving?.dice_left}
      lifted={lifted}
      targets={open.map(endOf)}
    >
      {moving &&
        PLACES.map((place) => {
          const [isSource, isTarget] = [
            routesFrom(place).length > 0,
            open.some((route) => endOf(route) === place),
          ];
          return (
            <Place
              key={place}
              ref={isSource ? preventFlings : undefined}
              side={mover}
              place={place}
              aria-label={`${isTarget ? "Move to" : "Move from"} ${placeName(place)}`}
              aria-pressed={isSource && !isTarget ? place === picked : undefined}
              aria-disabled={!isSource && !isTarget}
              tabIndex={isSource || isTarget ? 0 : -1}
              onPointerDown={(event) => {
                if (event.button !== 0) return;
                press.current = { place, from: spotOf(event), isDrag: false };
                if (isSource) event.currentTarget.setPointerCapture(event.pointerId);
              }}
              onPointerMove={(event) => isSource && drag(event, place)}
              onPointerUp={(event) => release(event, place)}
              onLostPointerCapture={() => setDragged(undefined)}
              onClick={({ detail }) => {
                // Keys and screen readers click without a pointer.
                if (detail === 0 || !press.current) tap(place);
                press.current = undefined;
              }}
              onKeyDown={({ key }) => key === "Escape" && setPicked(undefined)}
            />
          );
        })}
      {onDice && (
        <div
          className="dice-area"
          style={{ left: `${(100 * geometry.halves[1]) / WIDTH}%` }}
          onClick={onDice}
        />
      )}
    </Board>
  );
}

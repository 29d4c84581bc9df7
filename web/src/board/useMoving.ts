import type { Move, PartPlayed, PositionInfo } from "barpoint";
import { useMemo } from "react";

import { ask } from "../engine/local";
import { useKeyed } from "../ui/useKeyed";

/** A play that the user is making on the board. */
export interface Moving extends PartPlayed {
  hasMoved: boolean;
  /** Moves one checker, and gives the play if that finishes it. */
  move: (route: Move[]) => string | null;
  /** Puts the checkers back, and makes a whole play. */
  make: (steps: Move[]) => void;
  undo: () => void;
  reset: () => void;
}

/** `undefined` unless there is a position with dice. It starts again when the position or `key` changes. */
export function useMoving(position: PositionInfo | undefined, key?: unknown): Moving | undefined {
  const xgid = position?.dice ? position.xgid : undefined;
  const [routes, setRoutes] = useKeyed<Move[][]>(`${xgid} ${String(key)}`, []);
  const state = useMemo(() => xgid && ask("move", { position: xgid, steps: routes.flat() }), [xgid, routes]);
  if (!xgid || !state) return undefined;
  return {
    ...state,
    hasMoved: routes.length > 0,
    move(route) {
      setRoutes([...routes, route]);
      return ask("move", { position: xgid, steps: [...routes.flat(), ...route] }).play;
    },
    make: (steps) => setRoutes([steps]),
    undo: () => setRoutes(routes.slice(0, -1)),
    reset: () => setRoutes([]),
  };
}

import type { PositionInfo } from "barpoint";

/** The address of a position. An XGID needs no escaping there. */
export function positionPath(xgid: string, hidesAnswer = false): string {
  return `/position/${xgid}${hidesAnswer ? "/hidden" : ""}`;
}

/** What is to be decided. `names` has the mover first. */
export function question({ dice, doubled }: PositionInfo, [mover, opponent]: [string, string]): string {
  if (dice) return `${mover} to play ${dice.join("")}`;
  return doubled ? `${opponent} is doubled. Take or pass?` : `${mover} on roll. Cube action?`;
}

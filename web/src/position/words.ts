import type { PositionInfo } from "barpoint";

/** The address of a position. An XGID needs no escaping there. */
export function positionPath(xgid: string, hidesAnswer = false): string {
  return `/position/${xgid}${hidesAnswer ? "/hidden" : ""}`;
}

/** What is to be decided. `names` has the mover first. */
export function question(
  { dice, doubled, owner, score }: PositionInfo,
  [mover, opponent]: [string, string],
): string {
  if (dice) return `${mover} to play ${dice.join("")}`;
  if (owner === "opponent" || score?.crawford) return `${mover} on roll`;
  return doubled ? `${opponent} is doubled. Take or pass?` : `${mover} on roll. Cube action?`;
}

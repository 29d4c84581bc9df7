// The present game, as its scoresheet and its status line tell it.
import type { MatchState, Seat, Taken } from "barpoint";

import { USER } from "./game";

export interface Turn {
  seat: Seat;
  /** The larger die first. */
  roll?: string;
  action?: string;
}

const ANSWERS: Record<string, string> = { accept: "accepts", reject: "plays on for more" };

/** Each roll together with its play. */
export function turnsOf(actions: Taken[]): Turn[] {
  const turns: Turn[] = [];
  for (const { seat, action } of actions) {
    const [roll, last] = [/^roll (\d)(\d)$/.exec(action)?.slice(1).sort().reverse().join(""), turns.at(-1)];
    const open = last?.roll && !last.action ? last : undefined;
    // A roll that is followed by another was a tie for the opening.
    if (roll && open) turns.pop();
    if (roll) turns.push({ seat, roll });
    else if (open) open.action = action;
    else turns.push({ seat, action: ANSWERS[action] ?? action });
    // After a refused resignation, any dice are still to be played.
    if (action === "reject" && last?.roll) turns.push({ seat: last.seat, roll: last.roll });
  }
  return turns;
}

/** What Barpoint has just done, if the last word was its own. */
export function news(turns: Turn[]): string {
  const last = turns.findLast(({ action }) => action);
  return last && last.seat !== USER
    ? `Barpoint${last.roll ? ` rolled ${last.roll}` : ""}: ${last.action}.`
    : "";
}

/** What the user is asked, or is waiting for. */
export function prompt({ turn, phase, position, legal_plays, may_double, may_beaver }: MatchState): string {
  if (turn !== USER || phase === "opening") return "…";
  if (phase === "to_play")
    return `You rolled ${position.dice?.join("")}${legal_plays.length === 1 ? `: ${legal_plays[0]}` : ""}.`;
  if (phase === "to_roll") return may_double ? "Roll or double." : "…";
  const stake = phase === "doubled" ? ` at ${2 * position.cube}` : "";
  return `Take${stake}${may_beaver ? ", beaver" : ""} or pass?`;
}

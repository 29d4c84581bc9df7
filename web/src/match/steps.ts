import type { Decision, MatchReport } from "barpoint";

/** One stop on the way through a match. */
export interface Step {
  /** Its place in the match, from 0. */
  index: number;
  /** From 0. */
  game: number;
  decision: Decision;
  /** The cube decision before this play, if it was right not to double. */
  noDouble?: Decision;
  /** The left player's chance after it, of winning the match, or for money the game. */
  chance: number;
}

export function stepsOf(report: MatchReport): Step[] {
  const steps: Step[] = [];
  for (const [game, { decisions, chances }] of report.games.entries()) {
    let [plays, noDouble] = [0, undefined as Decision | undefined];
    for (const decision of decisions) {
      if (decision.played === "no double" && decision.loss === 0) {
        noDouble = decision;
        continue;
      }
      plays += Number(decision.kind === "play");
      const chance = chances[Math.max(0, plays - 1)] ?? 0.5;
      steps.push({
        index: steps.length,
        game,
        decision,
        chance,
        noDouble: noDouble?.roll === decision.roll ? noDouble : undefined,
      });
    }
  }
  return steps;
}

/** The dice of a decision, which are the fifth field of its XGID. */
export function diceOf({ kind, xgid }: Decision): string | undefined {
  return kind === "play" ? xgid.split(":")[4] : undefined;
}

export function wordsOf({ played }: Decision): string {
  return played || "cannot move";
}

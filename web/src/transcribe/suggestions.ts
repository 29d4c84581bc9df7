// From what has been typed to the entries that it could mean.
import type { Move, PositionInfo, Transcribed } from "barpoint";

import { ask, attempt } from "../engine/local";
import { type Transcript, tried } from "./transcript";

const MOST = 5;

export interface Suggestion {
  entry: string;
  label: string;
  steps?: Move[];
  /** The rule that it breaks. */
  illegal?: string | null;
}

export interface Reading {
  /** The position with the dice that were typed. */
  rolled?: { dice: string; position: PositionInfo };
  /** The likeliest first. */
  suggestions: Suggestion[];
  /** Why there are none. */
  fault?: string | null;
}

function cubeActions({ phase, may_double, may_beaver }: Transcribed): string[] {
  if (phase === "doubled" || phase === "beavered")
    return may_beaver ? ["take", "pass", "beaver"] : ["take", "pass"];
  return may_double ? ["double"] : [];
}

/** Whether each word that was typed begins one of a play's moves or steps, or a number is one of its points. */
function fits({ label, steps = [] }: Suggestion, typed: string): boolean {
  const moves = [...label.split(" "), ...steps.map(({ start, end }) => `${start}/${end}`)];
  const points = moves.flatMap((move) => move.replace(/\(\d\)|\*/g, "").split("/"));
  return typed
    .split(" ")
    .every((word) => points.includes(word) || moves.some((move) => move.startsWith(word)));
}

export function read(before: Transcript, state: Transcribed, input: string): Reading {
  const typed = input.trim().toLowerCase();
  const asTyped = (entry: string): Reading => {
    const { text = "", illegal, fault } = tried(before, entry);
    return { fault, suggestions: fault ? [] : [{ entry: text, label: text.replace(/^\d\d /, ""), illegal }] };
  };
  const [, first, second, rest = ""] = /^(\d)[-, ]?(\d)[:\s]*(.*)$/.exec(typed) ?? [];
  if (!first || !second) {
    const actions = cubeActions(state).filter(
      (action) => action.startsWith(typed) && (typed || action !== "double"),
    );
    return actions.length || typed.length < 2
      ? { suggestions: actions.map((entry) => ({ entry, label: entry })) }
      : asTyped(input);
  }

  const [dice, rolled] = [
    first + second,
    attempt("transcribe", { ...before, dice: [Number(first), Number(second)] }),
  ];
  const literal = asTyped(`${dice} ${rest}`);
  if (rolled instanceof Error || !rolled.position.dice) return literal;
  const ranked = ask("eval", { position: rolled.position.xgid, level: "0-ply", top: 0 }).plays ?? [];
  const plays = ranked.map(({ play, steps }): Suggestion => ({
    entry: `${dice} ${play}`,
    label: play,
    steps,
  }));
  const exact = plays.filter(({ entry }) => entry === literal.suggestions[0]?.entry);
  const legal = [
    ...new Set([...exact, ...plays.filter((play) => fits(play, rest.replaceAll("-", "/")))]),
  ].slice(0, MOST);
  const suggestions = exact.length ? legal : [...legal, ...literal.suggestions];
  return {
    rolled: { dice, position: rolled.position },
    suggestions,
    fault: suggestions.length ? undefined : literal.fault,
  };
}

import { type Card, createEmptyCard, fsrs, Rating } from "ts-fsrs";

import { facts } from "../engine/local";
import type { StoredCard } from "./db";

/** The card with its answers in order, each once, and due when FSRS says. An answer is right unless it is an error. */
export function scheduled(stored: StoredCard): StoredCard {
  const history = [...new Map(stored.history.map((answer) => [answer.time, answer])).values()].sort(
    (a, b) => a.time - b.time,
  );
  const scheduler = fsrs();
  const state = history.reduce<Card>(
    (state, { time, loss }) =>
      scheduler.next(state, time, loss < facts.error ? Rating.Good : Rating.Again).card,
    createEmptyCard(history[0]?.time ?? stored.due),
  );
  return { ...stored, history, due: state.due.getTime() };
}

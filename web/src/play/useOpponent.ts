import type { MatchState } from "barpoint";
import { useEffect, useState } from "react";

import { think } from "../engine/pool";
import { useSettings } from "../settings";
import { useKeyed } from "../ui/useKeyed";
import { type Game, gameDraft, requestOf, USER } from "./game";

/** The milliseconds that an action waits, so that the one before it can be seen. */
const PAUSE = { calm: 700, quick: 120 };

/** What happens where nobody has a choice. */
function forced({ phase, may_double, legal_plays }: MatchState): string | undefined {
  if (phase === "opening" || (phase === "to_roll" && !may_double)) return "roll";
  return legal_plays.length === 1 ? legal_plays[0] : undefined;
}

export function isUsersChoice(state: MatchState): boolean {
  return state.phase !== "over" && state.turn === USER && !forced(state);
}

/** Takes Barpoint's actions and the forced ones. Gives what stopped it, if anything did. */
export function useOpponent(game: Game, state: MatchState): { error?: Error; retry: () => void } {
  const { pace } = useSettings();
  const [attempt, setAttempt] = useState(0);
  const [error, setError] = useKeyed<Error | undefined>(`${attempt} ${game.actions.length}`, undefined);

  useEffect(() => {
    if (game.closed || state.phase === "over" || isUsersChoice(state)) return;
    const work = new AbortController();
    const choose = async (): Promise<string> =>
      forced(state) ??
      (await think("play", { ...requestOf(game), level: game.opponent }, work.signal)).best ??
      "roll";
    const pause = new Promise((resolve) =>
      setTimeout(resolve, PAUSE[pace] * (state.phase === "to_play" ? 1.4 : 1)),
    );
    Promise.all([choose(), pause]).then(
      ([action]) => work.signal.aborted || gameDraft.set({ ...game, actions: [...game.actions, action] }),
      (error: Error) => work.signal.aborted || setError(error),
    );
    return () => work.abort();
  }, [game, state, pace, setError]);

  return { error, retry: () => setAttempt(attempt + 1) };
}

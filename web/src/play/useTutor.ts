import { useEffect } from "react";

import { facts } from "../engine/local";
import { useAnswer } from "../engine/useAnswer";
import { useSettings } from "../settings";
import { complain } from "../ui/notices";
import { useKeyed } from "../ui/useKeyed";
import { type Game, gameDraft, requestOf } from "./game";

export interface Tutor {
  /** Takes the user's action, unless the tutor is on and finds it a blunder. Resigning is his own affair. */
  propose: (action: string) => void;
  isBusy: boolean;
  warning?: { action: string; loss: number };
  insist: () => void;
  dismiss: () => void;
}

function take(game: Game, action: string): void {
  gameDraft.set({
    ...game,
    actions: [...game.actions, action],
    decisions: [...game.decisions, game.actions.length],
  });
}

/** A proposal lapses when the game moves on, or the checkers no longer show `play`. */
export function useTutor(game: Game, play: string | null | undefined): Tutor {
  const [action, setAction] = useKeyed<string | undefined>(`${game.actions.length} ${play}`, undefined);
  const { level } = useSettings();
  const { answer, error } = useAnswer(
    "play",
    action ? { ...requestOf(game), judge: action, rules_only: true, level } : undefined,
  );
  const loss = answer?.loss ?? 0;
  const warns = loss >= facts.blunder;

  // A tutor that fails must not hold up the game.
  useEffect(() => {
    if (error) complain(error);
    if (action && (error ?? (answer && !warns))) take(game, action);
  }, [game, action, answer, error, warns]);

  return {
    propose: (action) =>
      game.hasTutor && !action.startsWith("resign") ? setAction(action) : take(game, action),
    isBusy: !!action,
    warning: action && warns ? { action, loss } : undefined,
    insist: () => action && take(game, action),
    dismiss: () => setAction(undefined),
  };
}

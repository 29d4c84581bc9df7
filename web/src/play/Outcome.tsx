import type { MatchState } from "barpoint";
import { type ReactNode, useEffect } from "react";
import { Link } from "wouter";

import { download } from "../ui/download";
import { counted } from "../ui/format";
import { complain } from "../ui/notices";
import { useKeys } from "../ui/useKeys";
import { close, type Game, gameDraft, matFile, USER } from "./game";

function headline({ winner, ending, score, position }: MatchState): string {
  const who = (seat: string): string => (seat === USER ? "You win" : "Barpoint wins");
  if (winner) return `${who(winner)} the match, ${position.score?.length}–${Math.min(...score)}`;
  return ending ? `${who(ending.winner)} ${counted(ending.points, "point")}` : "The game was left unfinished";
}

/** The end of a game or of the match, and the ways on. A match that is won goes to the library by itself. */
export function Outcome({
  game,
  state,
  onNew,
}: {
  game: Game;
  state: MatchState;
  onNew: () => void;
}): ReactNode {
  const { closed } = game;
  const goesOn = !closed && !state.winner;
  const next = (): void =>
    gameDraft.set({
      ...game,
      actions: [...game.actions, "roll"],
      decisions: [],
      earlier: game.actions.length,
    });
  useKeys({ Enter: goesOn && next });

  useEffect(() => {
    if (!state.winner || closed) return;
    let isCurrent = true;
    close(game).then((kept) => isCurrent && gameDraft.set(kept), complain);
    return () => void (isCurrent = false);
  }, [game, closed, state.winner]);

  return (
    <section className="card stack" aria-label="Result">
      <h2 role="status">{headline(state)}</h2>
      <div className="row">
        {goesOn && (
          <button className="primary" onClick={next}>
            Next game
          </button>
        )}
        {goesOn && <button onClick={() => void close(game).then(gameDraft.set)}>Stop and analyse</button>}
        {closed?.id && (
          <Link className="button primary" href={`/match/${closed.id}`}>
            See the analysis
          </Link>
        )}
        {!goesOn && <button onClick={onNew}>Play again</button>}
        {!goesOn && <button onClick={() => download(...matFile(game))}>Save as .mat</button>}
      </div>
    </section>
  );
}

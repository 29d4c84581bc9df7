import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { MatchState } from "barpoint";
import type { ReactNode } from "react";

import { Dialog } from "../ui/controls";
import type { Game } from "./game";

/** The promise that the dice were fixed before the first roll and, once the match is over, its proof. */
export function DiceDialog({
  game,
  state,
  onClose,
}: {
  game: Game;
  state: MatchState;
  onClose: () => void;
}): ReactNode {
  const { seed } = game.start;
  const rolls = state.actions.flatMap(({ action }) => /^roll (\d\d)$/.exec(action)?.[1] ?? []);
  return (
    <Dialog title="Are the dice fair?" onClose={onClose}>
      <p>
        All rolls follow from one number, the seed, which was drawn before the first. What anybody plays
        changes none of them, and Barpoint chooses its plays without looking at them.
      </p>
      <p>
        The seed's SHA-256, for you to note down:
        <br />
        <code>{bytesToHex(sha256(utf8ToBytes(String(seed))))}</code>
      </p>
      {game.closed || state.winner ? (
        <>
          <p>
            The seed was <b>{seed}</b>. Any SHA-256 tool turns those digits into the code above.
          </p>
          <p>
            Start a new game with that seed, here or with <code>barpoint play --seed {seed}</code>, and play
            differently: each game has the same rolls again.
          </p>
        </>
      ) : (
        <p>The seed itself is shown here when the match is over.</p>
      )}
      <p className="soft">The rolls: {rolls.join(" ")}</p>
    </Dialog>
  );
}

import { type ReactNode, useState } from "react";
import { useLocation } from "wouter";

import { attempt } from "../engine/local";
import { Problem } from "../ui/controls";
import { gameDraft } from "./game";
import { NewGame } from "./NewGame";
import { Playing } from "./Playing";

/** `from` is a position to go on from. It comes from the address, so it may be anything. */
export function PlayScreen({ from }: { from?: string }): ReactNode {
  const game = gameDraft.useValue();
  const [wantsNew, setWantsNew] = useState(false);
  const [, navigate] = useLocation();
  if (game === undefined) return null;
  if (game && !wantsNew && !from) return <Playing game={game} onNew={() => setWantsNew(true)} />;
  const position = from ? attempt("position", { position: from }) : undefined;
  return (
    <div className="stack">
      {position instanceof Error && <Problem text={`This link is damaged: ${position.message}.`} />}
      <NewGame
        last={game}
        from={position instanceof Error ? undefined : position}
        onLeave={() => (setWantsNew(false), navigate("/play", { replace: true }))}
      />
    </div>
  );
}

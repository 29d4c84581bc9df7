import type { Level, PositionInfo, Rules } from "barpoint";
import { type ReactNode, useState } from "react";

import { Board } from "../board/Board";
import { bySide, sideOf } from "../board/scene";
import { Table } from "../board/Table";
import { ask } from "../engine/local";
import { LevelSelect } from "../judgement/LevelSelect";
import { Check, Input } from "../ui/controls";
import { download } from "../ui/download";
import { day } from "../ui/format";
import { causeOf, tell } from "../ui/notices";
import { close, type Game, gameDraft, matFile, randomSeed } from "./game";
import { RulesFields } from "./RulesFields";

interface Props {
  /** The last game, whose choices are offered again. */
  last: Game | null;
  /** A position to go on from. */
  from?: PositionInfo;
  onLeave: () => void;
}

export function NewGame({ last, from, onLeave }: Props): ReactNode {
  const [name, setName] = useState(last?.start.names[1] ?? "You");
  const [rules, setRules] = useState<Rules>(last?.start.rules ?? { length: 5 });
  const [opponent, setOpponent] = useState<Level>(last?.opponent ?? "2-ply");
  const [hasTutor, setTutor] = useState(last?.hasTutor ?? true);
  const [seed, setSeed] = useState("");
  const position = from ?? ask("play", { rules, rules_only: true }).position;
  const names: [string, string] = [`Barpoint ${opponent}`, name.trim() || "You"];
  const mover = from ? sideOf(from) : "near";

  async function begin(): Promise<void> {
    try {
      if (last) await close(last);
    } catch (error) {
      // It is not lost, and does not stand in the way.
      if (last) download(...matFile(last));
      tell({
        text: "Your last game could not go to the library, so it was saved as a file.",
        details: [causeOf(error)],
        isError: true,
      });
    }
    const start = {
      ...(from ? { position: from.xgid } : { rules }),
      names,
      date: day(),
      seed: seed ? Number(seed) : randomSeed(),
    };
    gameDraft.set({ start, actions: [], decisions: [], earlier: 0, opponent, hasTutor });
    onLeave();
    scrollTo(0, 0);
  }

  return (
    <div className="with-board form-first">
      <div>
        <Table position={position} mover={mover} names={bySide("far", names)}>
          <Board position={position} mover={mover} />
        </Table>
      </div>
      <form className="card stack" onSubmit={(event) => (event.preventDefault(), void begin())}>
        <h1>{from ? "Play on from here" : "Play against Barpoint"}</h1>
        <div className="row fields">
          <Input
            label="Your name"
            value={name}
            maxLength={30}
            onChange={({ target }) => setName(target.value)}
          />
          <LevelSelect label="Barpoint's level" value={opponent} withWeak onChange={setOpponent} />
        </div>
        {!from && <RulesFields rules={rules} onChange={setRules} />}
        <Check label="Tutor: warn me before a blunder" value={hasTutor} onChange={setTutor} />
        <Input
          label="Dice seed, to have the same dice again"
          placeholder="Random"
          inputMode="numeric"
          pattern="[0-9]{1,15}"
          title="Up to 15 digits"
          value={seed}
          onChange={({ target }) => setSeed(target.value.trim())}
        />
        {last && !last.closed && <p className="soft">Your unfinished game will go to the library.</p>}
        <div className="row">
          <button className="primary">Start</button>
          {last && (
            <button type="button" onClick={onLeave}>
              Back to my game
            </button>
          )}
        </div>
      </form>
    </div>
  );
}

import type { PositionInfo } from "barpoint";
import type { ReactNode } from "react";

import { attempt } from "../engine/local";
import { Input, Problem } from "../ui/controls";
import { useKeyed } from "../ui/useKeyed";
import { partsOf } from "./setUp";

/** The fields for an ID and for the dice. */
export function PositionFields({
  position,
  onChange,
}: {
  position: PositionInfo;
  onChange: (position: PositionInfo) => void;
}): ReactNode {
  const [id, setId] = useKeyed(position.xgid, position.xgid);
  const [dice, setDice] = useKeyed(position.xgid, position.dice?.join("") ?? "");
  const [problem, setProblem] = useKeyed(position.xgid, "");

  function open(made: PositionInfo | Error): void {
    setProblem(made instanceof Error ? made.message : "");
    if (!(made instanceof Error)) onChange(made);
  }

  function read(text: string): void {
    setId(text);
    open(attempt("position", { position: text }));
  }

  function roll(text: string): void {
    const [first, second] = [...text].filter((character) => /\d/.test(character)).map(Number);
    setDice(`${first ?? ""}${second ?? ""}`);
    if (first === undefined) open(attempt("set_up", { ...partsOf(position), dice: null }));
    else if (second !== undefined) open(attempt("set_up", { ...partsOf(position), dice: [first, second] }));
  }

  return (
    <>
      <div className="row fields">
        <div className="wide">
          <Input
            label="Position: paste any ID"
            value={id}
            enterKeyHint="go"
            onFocus={({ target }) => target.select()}
            onChange={({ target }) => setId(target.value)}
            onKeyDown={({ key }) => key === "Enter" && read(id)}
            onPaste={(event) => {
              event.preventDefault();
              read(event.clipboardData.getData("text"));
            }}
          />
        </div>
        <Input
          label="Dice"
          placeholder="None"
          inputMode="numeric"
          value={dice}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => roll(target.value)}
        />
      </div>
      {problem && <Problem text={problem} />}
    </>
  );
}

import { type ReactNode, useState } from "react";

import { RulesFields } from "../play/RulesFields";
import { Input } from "../ui/controls";
import { day } from "../ui/format";
import type { Transcript } from "./transcript";

/** The form for who plays what. */
export function Details({
  start,
  action,
  onDone,
}: {
  start?: Transcript;
  action: string;
  onDone: (transcript: Transcript) => void;
}): ReactNode {
  const [transcript, setTranscript] = useState<Transcript>(
    () => start ?? { rules: { length: 7 }, names: ["", ""], date: day(), games: [] },
  );
  const change = (changes: Partial<Transcript>): void => setTranscript({ ...transcript, ...changes });
  const [far, near] = transcript.names;
  return (
    <form className="stack" onSubmit={(event) => (event.preventDefault(), onDone(transcript))}>
      <div className="row fields">
        <Input
          label="Far player"
          required
          maxLength={30}
          value={far}
          onChange={({ target }) => change({ names: [target.value, near] })}
        />
        <Input
          label="Near player"
          required
          maxLength={30}
          value={near}
          onChange={({ target }) => change({ names: [far, target.value] })}
        />
      </div>
      <div className="row fields">
        <Input
          label="Event"
          maxLength={100}
          value={transcript.event ?? ""}
          onChange={({ target }) => change({ event: target.value || null })}
        />
        <Input
          label="Date"
          type="date"
          value={transcript.date ?? ""}
          onChange={({ target }) => change({ date: target.value || null })}
        />
      </div>
      <RulesFields rules={transcript.rules} onChange={(rules) => change({ rules })} />
      <div>
        <button className="primary">{action}</button>
      </div>
    </form>
  );
}

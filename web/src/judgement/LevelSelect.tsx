import type { Level } from "barpoint";
import type { ReactNode } from "react";

import { facts } from "../engine/local";
import { Select } from "../ui/controls";
import { capitalised } from "../ui/format";

interface Props {
  label?: string;
  value: Level;
  /** Whether to offer the levels that err on purpose, which make opponents but not judges. */
  withWeak?: boolean;
  onChange: (level: Level) => void;
}

export function LevelSelect({ label = "Level", value, withWeak, onChange }: Props): ReactNode {
  const levels = facts.levels.slice(withWeak ? 0 : facts.levels.indexOf("0-ply"));
  return (
    <Select
      label={label}
      value={value}
      options={levels.map((level) => [level, capitalised(level)])}
      onChange={onChange}
    />
  );
}

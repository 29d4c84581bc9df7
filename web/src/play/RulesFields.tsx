import type { Rules } from "barpoint";
import type { ReactNode } from "react";

import { LENGTHS } from "../position/Editor";
import { Check, Select } from "../ui/controls";

/** The length and the optional rules of a new match. */
export function RulesFields({
  rules,
  onChange,
}: {
  rules: Rules;
  onChange: (rules: Rules) => void;
}): ReactNode {
  const option = (label: string, rule: "jacoby" | "beavers" | "nackgammon"): ReactNode => (
    <Check label={label} value={!!rules[rule]} onChange={(isOn) => onChange({ ...rules, [rule]: isOn })} />
  );
  return (
    <>
      <Select
        label="Playing"
        value={rules.length ?? 0}
        options={LENGTHS}
        onChange={(length) => onChange({ length, nackgammon: rules.nackgammon })}
      />
      <div>
        {!rules.length && option("Jacoby rule", "jacoby")}
        {!rules.length && option("Beavers", "beavers")}
        {option("Nackgammon", "nackgammon")}
      </div>
    </>
  );
}

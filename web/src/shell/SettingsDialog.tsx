import type { ReactNode } from "react";

import { facts } from "../engine/local";
import { LevelSelect } from "../judgement/LevelSelect";
import { type Settings, useSettings } from "../settings";
import { Dialog, Segments } from "../ui/controls";
import { capitalised } from "../ui/format";

export function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const settings = useSettings();

  function choice<K extends keyof Settings>(label: string, key: K, values: Settings[K][]): ReactNode {
    const options = values.map((value) => [value, capitalised(value)] as const);
    return (
      <Segments
        label={label}
        value={settings[key]}
        options={options}
        onChange={(value) => useSettings.setState({ [key]: value })}
      />
    );
  }

  return (
    <Dialog title="Settings" onClose={onClose}>
      {choice("Theme", "theme", ["system", "light", "dark"])}
      {choice("Home boards", "home", ["left", "right"])}
      {choice("The near player's checkers", "colour", ["light", "dark"])}
      {choice("Pace of play", "pace", ["calm", "quick"])}
      <LevelSelect
        label="Level of analysis and hints"
        value={settings.level}
        onChange={(level) => useSettings.setState({ level })}
      />
      <p className="soft">
        Barpoint is free software, and sends nothing anywhere. Model {facts.model}; the match equity table is
        Kazaross-XG2.{" "}
        <a href="licences.txt" target="_blank">
          Licences
        </a>
      </p>
    </Dialog>
  );
}

import "./shell.css";

import { ChartLine, Dices, GraduationCap, Keyboard, LibraryBig, ScanSearch, Settings } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { ErrorBoundary } from "react-error-boundary";
import { Link, Router, useLocation } from "wouter";
import { useHashLocation } from "wouter/use-hash-location";

import { CoachScreen } from "../coach/CoachScreen";
import { LibraryScreen } from "../library/LibraryScreen";
import { MatchScreen } from "../match/MatchScreen";
import { openSample } from "../match/opening";
import { OpenScreen } from "../match/OpenScreen";
import { PlayScreen } from "../play/PlayScreen";
import { PositionScreen } from "../position/PositionScreen";
import { useSettings } from "../settings";
import { TranscribeScreen } from "../transcribe/TranscribeScreen";
import { IconButton, Problem } from "../ui/controls";
import { capitalised } from "../ui/format";
import { NoticeList } from "../ui/NoticeList";
import { causeOf } from "../ui/notices";
import { SettingsDialog } from "./SettingsDialog";

const SCREENS = {
  position: ScanSearch,
  match: ChartLine,
  play: Dices,
  transcribe: Keyboard,
  coach: GraduationCap,
  library: LibraryBig,
};

const WELCOME = (
  <section className="card welcome" aria-label="Welcome">
    <p>Analyse, study and play backgammon. All of it happens on this device.</p>
    <button className="primary" onClick={() => void openSample()}>
      Open a sample match
    </button>
  </section>
);

function Screen({ name, rest }: { name: string; rest: string }): ReactNode {
  const id = rest.replace(/\/hidden$/, "") || undefined;
  switch (name) {
    case "position":
      return <PositionScreen id={id} hidesAnswer={!!id && id !== rest} welcome={!id && WELCOME} />;
    case "match":
      return id ? <MatchScreen key={id} id={id} /> : <OpenScreen />;
    case "play":
      return <PlayScreen from={id} />;
    case "transcribe":
      return <TranscribeScreen />;
    case "coach":
      return <CoachScreen />;
    case "library":
      return <LibraryScreen />;
    default:
      return (
        <div className="narrow stack">
          <h1>No such page</h1>
          <Problem text="This link is damaged. Pick a screen to go on." />
        </div>
      );
  }
}

function Shell(): ReactNode {
  const [path] = useLocation();
  const [, first, ...others] = path.split("/");
  const name = first || "position";
  // Each tab leads back to where the user left its screen.
  const [left, setLeft] = useState<Record<string, string>>({});
  if (["position", "match"].includes(name) && left[name] !== path) setLeft({ ...left, [name]: path });
  const [isSetting, setSetting] = useState(false);
  const { theme } = useSettings();

  useEffect(() => void (document.documentElement.dataset.theme = theme), [theme]);
  useEffect(() => {
    document.title = Object.hasOwn(SCREENS, name) ? `${capitalised(name)} · Barpoint` : "Barpoint";
    scrollTo(0, 0);
  }, [name]);

  return (
    <>
      <header className="top">
        <span className="brand">
          <img src="icon.svg" alt="" width={26} height={26} /> Barpoint
        </span>
        <nav aria-label="Screens">
          {Object.entries(SCREENS).map(([screen, Icon]) => (
            <Link
              key={screen}
              href={(screen !== name && left[screen]) || `/${screen}`}
              aria-current={screen === name ? "page" : undefined}
            >
              <Icon /> {capitalised(screen)}
            </Link>
          ))}
        </nav>
        <IconButton label="Settings" icon={Settings} onClick={() => setSetting(true)} />
      </header>
      <main className="screen">
        <ErrorBoundary
          resetKeys={[path]}
          fallbackRender={({ error }) => (
            <Problem text={`This screen failed: ${causeOf(error)}`}>
              <button onClick={() => location.reload()}>Reload</button>
            </Problem>
          )}
        >
          <Screen name={name} rest={others.join("/")} />
        </ErrorBoundary>
        {isSetting && <SettingsDialog onClose={() => setSetting(false)} />}
      </main>
      <NoticeList />
    </>
  );
}

/** The address is all after the `#`, so any static host can serve it, and none is told of a position. */
export function App(): ReactNode {
  return (
    <Router hook={useHashLocation}>
      <Shell />
    </Router>
  );
}

import { Component, type ReactNode, useEffect } from "react";
import { ApprovalsScreen } from "../approvals/approvals-screen.js";
import { AssetsScreen } from "../assets/assets-screen.js";
import { LatchBar } from "../estop/latch-bar.js";
import { StopTroubles } from "../estop/stop-buttons.js";
import { entry } from "../keys/entry.js";
import { KeysScreen } from "../keys/keys-screen.js";
import { OwnKeys } from "../keys/own-keys.js";
import { LedgerScreen } from "../ledger/ledger-screen.js";
import { SessionContext, useIsLive, useNames, useSession } from "../live/hooks.js";
import { usePart, useSignal } from "../live/signal.js";
import { Failure, Notice } from "../parts/status.js";
import { TokensScreen } from "../tokens/tokens-screen.js";
import { capitalised } from "../words/amounts.js";
import { raiseAlerts } from "./alerts.js";
import { LostBanner } from "./connection.js";
import { Header } from "./header.js";
import { type Route, route, type Screen } from "./route.js";

const VIEWS: Readonly<Record<Screen, (route: Route) => ReactNode>> = {
  approvals: ApprovalsScreen,
  assets: AssetsScreen,
  tokens: TokensScreen,
  ledger: LedgerScreen,
  keys: KeysScreen,
};

export function App(): ReactNode {
  const { keys, trying, session } = useSignal(entry);
  if (!session) return keys && (!trying || trying.failure) && <SignIn />;
  return (
    <SessionContext key={[session.me.id, session.me.scope, ...session.me.roles].join()} value={session}>
      <Console />
    </SessionContext>
  );
}

function SignIn(): ReactNode {
  return (
    <main className="narrow stack sign-in">
      <h1>SINT</h1>
      <Notice tone="warn">
        This page can stop nothing until it has a key. On the gateway's machine, <code>sint estop</code> needs none.
      </Notice>
      <section className="panel stack">
        <h2>Sign in with an operator's key</h2>
        <OwnKeys />
      </section>
    </main>
  );
}

function Console(): ReactNode {
  const [session, here, isLive] = [useSession(), useSignal(route), useIsLive()];
  const hasLoaded = usePart(session.assets, ({ data }) => data !== undefined);
  // Alerts name agents too, on whichever screen.
  useNames();
  const View = VIEWS[here.screen];
  useEffect(() => raiseAlerts(session), [session]);
  return (
    <div className={hasLoaded && !isLive ? "console stale" : "console"}>
      <header className="top">
        <Header />
      </header>
      <main>
        <h1 className="unseen">{capitalised(here.screen)}</h1>
        <Contained key={here.screen}>
          <View {...here} />
        </Contained>
      </main>
      {/* Below, so that nothing here shifts a stop from under the finger that is going for it. */}
      <aside className="dock" aria-label="Alarms">
        <StopTroubles />
        <LostBanner />
        <Contained>
          <LatchBar />
        </Contained>
      </aside>
    </div>
  );
}

/** A fault in one part of the page must not take the e-stop with it. */
class Contained extends Component<{ children: ReactNode }, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError({ message }: Error): { failure: string } {
    return { failure: `This part of the page has failed, so reload it. The e-stop still works. ${message}` };
  }

  override render(): ReactNode {
    return this.state.failure ? <Failure of={this.state.failure} /> : this.props.children;
  }
}

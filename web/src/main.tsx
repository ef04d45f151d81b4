// The frame of the page, which shows the screen that the address names.
import { render } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { link, useAddress } from "./address.ts";
import { Explore } from "./explore/explore.tsx";
import { Learn } from "./learn/learn.tsx";
import { Tabs } from "./parts/tabs.tsx";
import { Play } from "./play/play.tsx";
import { Results } from "./results/results.tsx";
import "./styles/page.css";
import "./styles/board.css";
import "./styles/figures.css";

const SCREENS = [
  { name: "", label: "Learn", Screen: Learn },
  { name: "play", label: "Play", Screen: Play },
  { name: "explore", label: "Explore", Screen: Explore },
  { name: "results", label: "Results", Screen: Results },
];

function Page() {
  const address = useAddress();
  const current = SCREENS.find(({ name }) => name === address.screen);
  const main = useRef<HTMLElement>(null);
  const lastScreen = useRef(address.screen);
  const focused = useRef<Element | null>(null);

  useEffect(() => {
    document.title = `${current?.label ?? "Not found"} · Sylver Coinage`;
    // A link that has left the page with its screen or its table must not take the focus with it.
    if (lastScreen.current !== address.screen || focused.current?.isConnected === false) {
      main.current?.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
    lastScreen.current = address.screen;
  }, [address]);

  const tabs = SCREENS.map(({ name, label }) => ({
    label,
    href: link(name),
    isCurrent: name === address.screen,
  }));
  return (
    <>
      <header class="masthead">
        <span class="brand">sylver</span>
        <Tabs label="Screen" tabs={tabs} />
      </header>
      <main
        ref={main}
        tabIndex={-1}
        data-address={address.text}
        onFocusIn={() => (focused.current = document.activeElement)}
      >
        {current ? (
          <current.Screen fields={address.fields} />
        ) : (
          <>
            <h1>There is no such screen</h1>
            <p class="notice problem" role="alert">
              The address asks for “{address.screen.slice(0, 60)}”. Choose a screen above.
            </p>
          </>
        )}
      </main>
      <footer>
        The engine runs in your browser, and nothing leaves it. All games but Euclid’s follow the
        talk <cite>Explorations of Conway’s Sylver Coinage Game</cite> by Hazelman, Montfort,
        Voinescu and Wood, directed by D. C. Ernst (Northern Arizona University, 2016).
      </footer>
    </>
  );
}

render(<Page />, document.body.appendChild(document.createElement("div")));

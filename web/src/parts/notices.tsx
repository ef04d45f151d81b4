// Progress, with a button that stops the work, and the ways in which work ends without an answer.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Failure } from "../engine/client.ts";
import type { Work } from "../engine/work.ts";
import { sentence } from "../words.ts";

/** Quick work shows nothing, so that the page does not flicker. */
const MS_BEFORE_PROGRESS = 700;

const LEADS = {
  "bad-input": "",
  "too-large": "This is too large for the page. ",
  undecided: "This is undecided. ",
  fault: "The engine has failed. ",
};

export function Problem({ failure, children }: { failure: Failure; children?: ComponentChildren }) {
  return (
    <p class="notice problem" role="alert">
      {LEADS[failure.kind]}
      {sentence(failure.message)} {children}
    </p>
  );
}

interface Props {
  work: Work<unknown>;
  label: string;
  /** This share of the work is done. Without it, the engine's own figure is shown. */
  share?: number | undefined;
}

function Running({ work, label, share }: Props) {
  const [isLong, setLong] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setLong(true), MS_BEFORE_PROGRESS);
    return () => clearTimeout(timer);
  }, []);
  if (!isLong) return null;
  const done = share ?? work.progress?.fraction ?? 0;
  const positions = work.progress?.positions ?? 0;
  return (
    <div class="notice running">
      <span role="status">{label}…</span>
      {done > 0 ? (
        <progress aria-label={label} value={done} />
      ) : (
        <progress key="unknown" aria-label={label} />
      )}
      {positions > 0 && (
        <span class="count">
          {positions.toLocaleString("en", { notation: "compact", compactDisplay: "long" })}{" "}
          positions
        </span>
      )}
      <button type="button" onClick={work.stop}>
        Stop
      </button>
    </div>
  );
}

/** The children follow the message of a failure, and may say what to do about it. */
export function WorkNotice(props: Props & { children?: ComponentChildren }) {
  const { status, failure, retry } = props.work;
  if (status === "running") return <Running {...props} />;
  if (failure) return <Problem failure={failure}>{props.children}</Problem>;
  return status === "stopped" ? <Stopped retry={retry} /> : null;
}

/** The button takes the focus from the one that it replaces. */
function Stopped({ retry }: { retry: () => void }) {
  const button = useRef<HTMLButtonElement>(null);
  useEffect(() => button.current?.focus(), []);
  return (
    <div class="notice">
      <span role="status">Stopped.</span>
      <button type="button" onClick={retry} ref={button}>
        Start again
      </button>
    </div>
  );
}

/** Sets each lone n of the text in italics. */
export function Prose({ text }: { text: string }) {
  return <>{text.split(/\b(n)\b/).map((part, i) => (i % 2 === 1 ? <var key={i}>n</var> : part))}</>;
}

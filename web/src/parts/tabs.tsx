export interface Tab {
  label: string;
  href: string;
  isCurrent: boolean;
}

/** Tabs are links, so that each has an address. */
export function Tabs({
  label,
  tabs,
  kind = "tabs",
}: {
  label: string;
  tabs: Tab[];
  kind?: string;
}) {
  return (
    <nav class={kind} aria-label={label}>
      {tabs.map((tab) => (
        <a key={tab.label} href={tab.href} aria-current={tab.isCurrent ? "page" : undefined}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

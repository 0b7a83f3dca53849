import { ChevronRight } from "lucide-react";
import { type HTMLAttributes, type ReactElement, type ReactNode, useState } from "react";

export function Section({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className="side-section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

interface Props {
  title: string;
  mark?: ReactNode;
  note?: string;
  /** Buttons at the end of its heading. */
  tools?: ReactNode;
  /** For the button that opens it. */
  heading?: HTMLAttributes<HTMLElement>;
  startsOpen?: boolean;
  children: ReactNode;
}

/** A row of a list, which opens to show its fields. */
export function Fold({ title, mark, note, tools, heading, startsOpen = false, children }: Props): ReactElement {
  const [open, setOpen] = useState(startsOpen);
  return (
    <section className="fold" aria-label={title}>
      <header>
        <button type="button" aria-label={title} aria-expanded={open} onClick={() => setOpen(!open)} {...heading}>
          <ChevronRight />
          {mark}
          <span className="title">{title}</span>
          <small>{note}</small>
        </button>
        {tools}
      </header>
      {open && <div className="folded">{children}</div>}
    </section>
  );
}

import { Search } from "lucide-react";
import { Fragment, type KeyboardEvent, type ReactElement, type ReactNode, useId, useState } from "react";
import type { Tint } from "../model/kinds";
import { closePopup } from "../model/local";
import { ranked } from "../model/search";

export interface Choice {
  id: string;
  name: string;
  /** Shown beside the name; or as a heading, if `grouped` and nothing is typed. */
  group: string;
  /** More words to find it by. */
  about: string;
  tint: Tint;
}

interface Props {
  label: string;
  placeholder: string;
  choices: Choice[];
  grouped?: boolean;
  onPick: (id: string) => void;
  details?: (id: string) => ReactNode;
}

const STEPS = new Map(Object.entries({ ArrowDown: 1, ArrowUp: -1, PageDown: 10, PageUp: -10 }));

function keepInView(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: "nearest" });
}

/** A field that narrows a list. */
export function Picker({ label, placeholder, choices, grouped, onPick, details }: Props): ReactElement {
  const list = useId();
  const [query, setQuery] = useState("");
  const [active, setActive] = useState(0);
  const found = ranked(choices, query, ({ about, group }) => `${about} ${group}`);
  const current = found[active];
  const hasHeadings = grouped && query.trim() === "";
  const pick = ({ id }: Choice): void => {
    closePopup();
    onPick(id);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS.get(event.key);
    if (step !== undefined) {
      event.preventDefault();
      setActive(Math.max(Math.min(active + step, found.length - 1), 0));
    } else if (event.key === "Enter" && current && !event.nativeEvent.isComposing) {
      event.preventDefault();
      pick(current);
    }
  };
  return (
    <>
      <label className="graph-query">
        <Search />
        <input
          role="combobox"
          aria-label={label}
          aria-expanded="true"
          aria-controls={list}
          aria-activedescendant={`${list}-${active}`}
          placeholder={placeholder}
          spellCheck={false}
          value={query}
          onChange={({ target }) => {
            setQuery(target.value);
            setActive(0);
          }}
          onKeyDown={onKeyDown}
        />
      </label>
      <div className="graph-choices" role="listbox" id={list} tabIndex={-1}>
        {found.map((choice, index) => (
          <Fragment key={choice.id}>
            {hasHeadings && choice.group !== found[index - 1]?.group && <h3>{choice.group}</h3>}
            <button
              type="button"
              role="option"
              id={`${list}-${index}`}
              ref={index === active ? keepInView : undefined}
              className={`tint-${choice.tint}`}
              aria-label={choice.name}
              aria-selected={index === active}
              tabIndex={-1}
              onPointerMove={() => setActive(index)}
              onClick={() => pick(choice)}
            >
              <span>{choice.name}</span>
              {!hasHeadings && <small>{choice.group}</small>}
            </button>
          </Fragment>
        ))}
        {found.length === 0 && <p>Nothing matches.</p>}
      </div>
      {details && <div className="graph-details">{current && details(current.id)}</div>}
    </>
  );
}

import { MapPinPlus } from "lucide-react";
import type { ReactElement } from "react";
import { Section } from "../../../side/Section";
import { IconButton } from "../../../ui/IconButton";
import { draggable, startPlacing } from "./placing";
import { type Placeable, useInstances } from "./store";

function useIsPlacing({ kind, name }: Placeable): boolean {
  return useInstances(({ placing }) => placing?.kind === kind && placing.name === name);
}

export function PlaceButton({ what }: { what: Placeable }): ReactElement {
  const pressed = useIsPlacing(what);
  const toggle = (): void => (pressed ? useInstances.setState({ placing: undefined }) : startPlacing(what));
  return <IconButton icon={MapPinPlus} label={`Place ${what.name}`} pressed={pressed} onClick={toggle} />;
}

function Chip({ what }: { what: Placeable }): ReactElement {
  return (
    <button
      type="button"
      aria-label={`Place ${what.name}`}
      aria-pressed={useIsPlacing(what)}
      onClick={() => startPlacing(what)}
      {...draggable(what)}
    >
      {what.name}
    </button>
  );
}

/** The library's assets that the world does not have yet. */
export function LibraryShelf({ names }: { names: string[] }): ReactElement {
  return (
    <Section title="From the library">
      <p className="aside">Drag any asset into the viewport to place it.</p>
      <div className="adders asset-shelf">
        {names.map((name) => (
          <Chip key={name} what={{ kind: "asset", name }} />
        ))}
      </div>
    </Section>
  );
}

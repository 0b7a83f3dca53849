import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { toast } from "../state/toasts";
import { among } from "./completion";
import { TextField } from "./TextField";

interface Props {
  /** Such as "Add a parameter". */
  label: string;
  taken: string[];
  suggestions?: string[];
  onAdd: (name: string) => void;
}

/** A button that asks for a new name. */
export function NameToAdd({ label, taken, suggestions = [], onAdd }: Props): ReactElement {
  const [opened, setOpened] = useState<{ typed: string }>();
  const commit = (typed: string): boolean => {
    const name = typed.trim();
    if (taken.includes(name)) {
      toast(`"${name}" is there already; give another name`, "error");
    } else if (name) {
      onAdd(name);
    }
    return true;
  };
  return opened ? (
    <TextField
      label="New name"
      text=""
      placeholder="Its name"
      opened={opened}
      complete={among(suggestions.filter((name) => !taken.includes(name)))}
      onCommit={commit}
      onLeave={() => setOpened(undefined)}
    />
  ) : (
    <button type="button" className="quiet add" onClick={() => setOpened({ typed: "" })}>
      <Plus /> {label}
    </button>
  );
}

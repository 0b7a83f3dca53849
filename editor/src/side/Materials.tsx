import { Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Outline } from "../api/outline";
import { Swatch } from "../fields/Color";
import { colorOf } from "../fields/colors";
import { NameToAdd } from "../fields/NameToAdd";
import type { Spec } from "../fields/spec";
import { send } from "../state/editing";
import { IconButton } from "../ui/IconButton";
import { EntryFields } from "./EntryFields";
import { Fold } from "./Section";

const SPECS: Spec[] = [
  { name: "color", kind: "color", otherwise: "white", doc: "As it looks on a screen. It tints a texture." },
  { name: "texture", kind: "file", endings: [".png", ".jpg", ".jpeg"], doc: "A PNG or JPEG that tiles." },
  { name: "tile", kind: "number", default: 4, min: 0.01, unit: "m", doc: "After this the texture repeats, each way." },
  { name: "roughness", kind: "number", default: 1, min: 0, max: 1, doc: "From 0 for a mirror to 1 for chalk." },
  {
    name: "mottle",
    kind: "number",
    default: 0.5,
    min: 0,
    max: 1,
    doc: "Lighter, darker and drier patches, which also hide a texture's repeats.",
  },
];

export function Materials({ outline: { materials } }: { outline: Outline }): ReactElement {
  const [added, setAdded] = useState<string>();
  const add = (name: string): void => {
    setAdded(name);
    void send({ do: "set_material", name, key: [], value: { color: "#7a8450" } });
  };
  return (
    <>
      <p className="aside">The colours of the ground. A terrain node says where each one lies.</p>
      {materials.map((material) => (
        <Fold
          key={material.name}
          title={material.name}
          mark={<Swatch color={colorOf(material)} />}
          startsOpen={material.name === added}
          tools={
            <IconButton
              icon={Trash2}
              label={`Remove ${material.name}`}
              onClick={() => void send({ do: "set_material", name: material.name, key: [] })}
            />
          }
        >
          <EntryFields verb="set_material" entry={material} specs={SPECS} />
        </Fold>
      ))}
      <div className="adders">
        <NameToAdd label="Add a material" taken={materials.map(({ name }) => name)} onAdd={add} />
      </div>
    </>
  );
}

import { Plus, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import type { Value } from "../api/declarations";
import type { Entry, Outline } from "../api/outline";
import { Swatch } from "../fields/Color";
import { useAssetColors } from "../fields/colors";
import { MODEL_ENDINGS, useFiles } from "../fields/FilePath";
import type { Spec } from "../fields/spec";
import { freeName, writtenIn } from "../fields/values";
import { Gesture, send } from "../state/editing";
import { IconButton } from "../ui/IconButton";
import { MenuButton, type MenuItem } from "../ui/MenuButton";
import { counted } from "../ui/numbers";
import { LibraryShelf, PlaceButton } from "../viewport/tools/instances/PlaceButton";
import { draggable } from "../viewport/tools/instances/placing";
import { EntryFields } from "./EntryFields";
import { Fold } from "./Section";

const PRIMITIVES = ["box", "cone", "cylinder", "sphere", "pyramid", "wedge", "rock"];

const OF_PRIMITIVES: Spec[] = [
  { name: "primitive", kind: "choice", choices: PRIMITIVES, required: true, doc: "Its shape." },
  { name: "size", kind: "vec3", default: 1, min: 1e-4, max: 1e5, unit: "m", doc: "Its full extents." },
];
const OF_FILES: Spec[] = [
  {
    name: "file",
    kind: "file",
    endings: MODEL_ENDINGS,
    required: true,
    doc: "A glTF or OBJ model, or a file of blocks.",
  },
];
const OF_MODELS: Spec[] = [
  { name: "color", kind: "color", otherwise: "its own", doc: "It multiplies a model's own colours." },
  { name: "scale", kind: "vec3", default: 1, min: -1e6, max: 1e6, doc: "Applied first." },
  {
    name: "rotation",
    kind: "vec3",
    default: [0, 0, 0],
    min: -360,
    max: 360,
    unit: "degrees",
    doc: "About X, then Y, then Z.",
  },
  {
    name: "offset",
    kind: "vec3",
    default: [0, 0, 0],
    unit: "m",
    doc: "A last move. A negative z sinks a trunk, so that it shows no gap on a slope.",
  },
  {
    name: "pivot",
    kind: "data",
    otherwise: "its own",
    doc: 'The place to move to the origin: `"bottom"`, `"center"` or `[x, y, z]`.',
  },
  {
    name: "collider",
    kind: "choice",
    choices: ["none", "box", "capsule", "convex", "mesh"],
    default: "mesh",
    doc: "The shape that a game collides with.",
  },
  { name: "surface_tag", kind: "text", doc: "The tag of all faces that have no other." },
  {
    name: "cull_distance",
    kind: "number",
    min: 0,
    unit: "m",
    otherwise: "always shown",
    doc: "It is not drawn from further away.",
  },
  { name: "shadows", kind: "boolean", default: true, doc: "Whether it casts shadows." },
];
const OF_MARKERS: Spec[] = [
  { name: "marker", kind: "text", required: true, doc: "What it is to the game." },
  { name: "properties", kind: "data", doc: "Attributes for every instance." },
];

function specsOf({ settings }: Entry): Spec[] {
  if (writtenIn(settings, "marker")) {
    return OF_MARKERS;
  }
  return [
    ...(writtenIn(settings, "primitive") ? OF_PRIMITIVES : writtenIn(settings, "file") ? OF_FILES : []),
    ...OF_MODELS,
  ];
}

function sourceOf({ settings }: Entry): string {
  const source = settings.find(({ key }) => ["primitive", "file", "block", "marker", "parts"].includes(key))?.value;
  return Array.isArray(source) ? counted(source.length, "part") : String(source ?? "");
}

/** Setting any key of a library's asset copies it into the world. The key is then taken out again. */
function declareFromLibrary(name: string): void {
  const gesture = new Gesture();
  gesture.update({ do: "set_asset", name, key: ["shadows"], value: true });
  gesture.update({ do: "set_asset", name, key: ["shadows"] });
  void gesture.end();
}

function Adder({ label, items }: { label: string; items: MenuItem[] }): ReactElement {
  return (
    <MenuButton label={`Add: ${label}`} className="adder" items={items}>
      <Plus /> {label}
    </MenuButton>
  );
}

export function Assets({ outline }: { outline: Outline }): ReactElement {
  const colorOf = useAssetColors();
  const files = useFiles(MODEL_ENDINGS, undefined);
  const [added, setAdded] = useState<string>();
  const offer = (label: string, wanted: string, value: Value): MenuItem => ({
    label,
    run: () => {
      const name = freeName(
        wanted,
        outline.assets.map((asset) => asset.name),
      );
      setAdded(name);
      void send({ do: "set_asset", name, key: [], value });
    },
  });
  const stemOf = (file: string): string => file.replace(/^.*\/|\.[^./]*$/g, "");
  return (
    <>
      <div className="adders">
        <Adder
          label="Library"
          items={outline.libraryAssets.map((name) => ({ label: name, run: () => declareFromLibrary(name) }))}
        />
        <Adder
          label="Primitive"
          items={PRIMITIVES.map((name) => offer(name, name, { primitive: name, size: [2, 2, 2] }))}
        />
        <Adder label="File" items={files.map((file) => offer(file, stemOf(file), { file }))} />
      </div>
      {outline.assets.map((asset) => (
        <Fold
          key={asset.name}
          title={asset.name}
          mark={<Swatch color={colorOf(asset.name)} />}
          note={sourceOf(asset)}
          startsOpen={asset.name === added}
          heading={draggable({ kind: "asset", name: asset.name })}
          tools={
            <>
              <PlaceButton what={{ kind: "asset", name: asset.name }} />
              <IconButton
                icon={Trash2}
                label={`Remove ${asset.name}`}
                onClick={() => void send({ do: "set_asset", name: asset.name, key: [] })}
              />
            </>
          }
        >
          <EntryFields verb="set_asset" entry={asset} specs={specsOf(asset)} />
        </Fold>
      ))}
      {outline.assets.length === 0 && <p className="aside">Assets are what a spawn places: trees, rocks, fences.</p>}
      {files.length === 0 && (
        <p className="aside">To add a model of your own, put its .glb, .gltf or .obj in the world's folder.</p>
      )}
      <LibraryShelf names={outline.libraryAssets} />
    </>
  );
}

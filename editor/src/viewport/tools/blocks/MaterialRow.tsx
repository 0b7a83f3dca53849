import { Plus } from "lucide-react";
import { type ReactElement, useState } from "react";
import { Color } from "three";
import type { BlockFile, Parts } from "../../../api/tools/blocks";
import { useBinding } from "../../../fields/binding";
import { usePicker } from "../../../fields/Color";
import { TextField } from "../../../fields/TextField";
import { type Block, useBlocks } from "../../../state/blocks";
import { IconButton } from "../../../ui/IconButton";
import { paint } from "./actions";

/** Offered in every file, and declared in one when first used. */
const READY_MADE = { brick: "#a8573c", wood: "#a87c4a", stone: "#a39b88", plaster: "#e6dcc3", slate: "#4f5a68" };
const NEW_COLOR = "#d9a441";

function colorsOf({ materials }: BlockFile): [string, string][] {
  return materials.map(({ name, color }) => [name, `#${new Color(...color).getHexString()}`]);
}

function ColorPicker({ file, material, color }: { file: string; material: string; color: string }): ReactElement {
  const binding = useBinding({
    written: { value: color, toml: color },
    command: ({ value }) => ({ do: "color_block_material", file, material, color: String(value) }),
  });
  const picker = usePicker(binding.end);
  return (
    <input
      ref={picker}
      type="color"
      className="picker"
      aria-label="Colour of the material"
      title="Its colour, for all in this file that have it"
      value={String(binding.value)}
      onChange={({ target }) => binding.drag(target.value)}
    />
  );
}

const OPENED = {};

export function MaterialRow({ blocks, parts }: { blocks: [Block, ...Block[]]; parts?: Parts }): ReactElement {
  const [first] = blocks;
  const files = useBlocks((state) => state.files);
  const [isNaming, setNaming] = useState(false);
  const colors = new Map([...Object.entries(READY_MADE), ...files.flatMap(colorsOf), ...colorsOf(first.file)]);
  const material = first.faces[parts?.faces[0] ?? -1]?.material ?? first.material;
  const give = async (name: string): Promise<boolean> => {
    const isDeclared = blocks.every(({ file }) => file.materials.some((one) => one.name === name));
    await (name && paint(name, isDeclared ? undefined : (colors.get(name) ?? NEW_COLOR)));
    return true;
  };
  return (
    <div className="block-row">
      <span>Material</span>
      <ColorPicker
        key={material}
        file={first.file.path}
        material={material}
        color={colors.get(material) ?? NEW_COLOR}
      />
      {isNaming ? (
        <TextField
          label="Name of the new material"
          text=""
          placeholder="Its name"
          opened={OPENED}
          onCommit={(name) => give(name.trim())}
          onLeave={() => setNaming(false)}
        />
      ) : (
        <select aria-label="Material" value={material} onChange={({ target }) => give(target.value)}>
          {[...colors.keys()].sort().map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      )}
      <IconButton icon={Plus} label="New material" onClick={() => setNaming(true)} />
    </div>
  );
}

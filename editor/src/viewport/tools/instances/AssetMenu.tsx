import type { ReactElement, ReactNode } from "react";
import { Swatch } from "../../../fields/Color";
import { useAssetColors } from "../../../fields/colors";
import { useServer } from "../../../state/server";
import { MenuButton, type MenuItem } from "../../../ui/MenuButton";

interface Props {
  label: string;
  /** They come first. */
  others?: MenuItem[];
  onChoose: (asset: string) => void;
  children: ReactNode;
}

/** The world's assets, and then the library's. */
export function AssetMenu({ label, others = [], onChoose, children }: Props): ReactElement {
  const outline = useServer(({ state }) => state?.outline);
  const colorOf = useAssetColors();
  const item = (name: string, note?: string): MenuItem => ({
    label: name,
    note,
    mark: <Swatch color={colorOf(name)} />,
    run: () => onChoose(name),
  });
  const own = outline?.assets.map(({ name }) => item(name)) ?? [];
  const library = outline?.libraryAssets.map((name) => item(name, "library")) ?? [];
  return (
    <MenuButton label={label} className="adder" items={[...others, ...own, ...library]}>
      {children}
    </MenuButton>
  );
}

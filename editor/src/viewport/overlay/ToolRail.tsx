import type { ReactElement } from "react";
import { IconButton } from "../../ui/IconButton";
import { TOOLS, useTool } from "../tools/tools";

export function ToolRail(): ReactElement {
  const held = useTool((state) => state.tool);
  return (
    <div className="floating viewport-bar viewport-rail" role="toolbar" aria-label="Tools" aria-orientation="vertical">
      {TOOLS.map((tool) => (
        <IconButton
          key={tool.name}
          icon={tool.icon}
          label={tool.name}
          shortcut={tool.shortcut}
          pressed={tool === held}
          onClick={() => useTool.setState({ tool })}
        />
      ))}
    </div>
  );
}

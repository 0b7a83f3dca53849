import type { ReactElement } from "react";
import { Dialog } from "../ui/Dialog";
import { useShortcutList } from "../ui/shortcuts";

const OF_SLIDERS = [
  { label: "Type a value, $parameter or expression", keys: ["Click"] },
  { label: "Change finely", keys: ["Shift+Drag"] },
  { label: "Step", keys: ["← →"] },
  { label: "Take back the drag", keys: ["Escape"] },
];

export function ShortcutsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const groups = useShortcutList((list) => list.groups);
  return (
    <Dialog title="Shortcuts" className="shortcuts" onClose={onClose}>
      <p className="hint">A panel's keys work while the pointer is over it.</p>
      <div className="shortcut-groups">
        {[...groups, ["Sliders", OF_SLIDERS] as const].map(([title, shortcuts]) => (
          <section key={title}>
            <h3>{title}</h3>
            <dl>
              {shortcuts.map(({ label, keys }) => (
                <div key={label}>
                  <dt>{label}</dt>
                  <dd>
                    <kbd>{keys[0]}</kbd>
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}

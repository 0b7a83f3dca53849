import type { LucideIcon } from "lucide-react";
import type { ReactElement } from "react";

interface Props {
  icon: LucideIcon;
  label: string;
  /** As it is shown, such as "Ctrl+Z". */
  shortcut?: string;
  pressed?: boolean;
  disabled?: boolean;
  onClick: () => void;
}

export function IconButton({ icon: Icon, label, shortcut, pressed, disabled, onClick }: Props): ReactElement {
  return (
    <button
      type="button"
      className="quiet icon-button"
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      disabled={disabled}
      onClick={onClick}
    >
      <Icon />
    </button>
  );
}

import { X } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useRef } from "react";
import { IconButton } from "./IconButton";

interface Props {
  title: string;
  className?: string;
  onClose: () => void;
  children: ReactNode;
}

/** Modal for as long as it is mounted. */
export function Dialog({ title, className = "", onClose, children }: Props): ReactElement {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} className={`floating dialog ${className}`} aria-label={title} onClose={onClose}>
      <h2>{title}</h2>
      {children}
      <div className="dialog-close">
        <IconButton icon={X} label="Close" shortcut="Escape" onClick={() => dialog.current?.close()} />
      </div>
    </dialog>
  );
}

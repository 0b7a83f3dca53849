import { CircleAlert, Info, X } from "lucide-react";
import type { ReactElement } from "react";
import { dismiss, useToasts } from "../state/toasts";
import { IconButton } from "../ui/IconButton";

export function Toasts(): ReactElement {
  const toasts = useToasts((held) => held.toasts);
  return (
    <div className="toasts">
      {toasts.slice(-4).map(({ id, tone, text }) => (
        <div key={id} className={`floating toast ${tone}`} role={tone === "error" ? "alert" : "status"}>
          {tone === "error" ? <CircleAlert /> : <Info />}
          <p>{text}</p>
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}

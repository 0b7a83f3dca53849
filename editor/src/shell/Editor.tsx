import "./shell.css";
import { type ReactElement, useState } from "react";
import { ExportDialog } from "../export/ExportDialog";
import { useShortcuts } from "../ui/shortcuts";
import { commitTyping, redo, save, undo } from "./actions";
import { Banners } from "./Banners";
import { toggleMaximised, toggleTable } from "./layout";
import { Panes } from "./Panes";
import { ShortcutsDialog } from "./ShortcutsDialog";
import { StatusBar } from "./StatusBar";
import { Toasts } from "./Toasts";
import { TopBar } from "./TopBar";

export function Editor(): ReactElement {
  const [dialog, setDialog] = useState<"export" | "shortcuts">();
  const close = (): void => setDialog(undefined);
  const openExport = (): void => {
    commitTyping();
    setDialog("export");
  };
  useShortcuts("Everywhere", [
    { keys: ["Ctrl+Z"], label: "Undo", run: undo },
    { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], label: "Redo", run: redo },
    { keys: ["Ctrl+S"], label: "Save", run: save, whileTyping: true },
    { keys: ["Ctrl+E"], label: "Export", run: openExport, whileTyping: true },
    { keys: ["Shift+V"], label: "Maximise the viewport", run: () => toggleMaximised("viewport") },
    { keys: ["Shift+G"], label: "Maximise the graph", run: () => toggleMaximised("graph") },
    { keys: ["Shift+T"], label: "Attribute table", run: toggleTable },
    { keys: ["?"], label: "This list", run: () => setDialog("shortcuts") },
  ]);
  return (
    <div className="shell">
      <TopBar onOpen={setDialog} />
      <Banners />
      <Panes />
      <StatusBar />
      <Toasts />
      {dialog === "export" && <ExportDialog onClose={close} />}
      {dialog === "shortcuts" && <ShortcutsDialog onClose={close} />}
    </div>
  );
}

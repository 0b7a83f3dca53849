import "./ui/theme.css";
import "./ui/parts.css";
import { createRoot } from "react-dom/client";
import { connect } from "./api/client";
import { Editor } from "./shell/Editor";
import { markSettling } from "./state/settling";

const root = document.getElementById("editor");
if (root) {
  createRoot(root).render(<Editor />);
  markSettling();
  void connect();
}

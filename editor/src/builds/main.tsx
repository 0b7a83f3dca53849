import "../ui/theme.css";
import "../ui/parts.css";
import "./builds.css";
import { createRoot } from "react-dom/client";
import { BuildsPage } from "./BuildsPage";

const root = document.getElementById("editor");
if (root) {
  createRoot(root).render(<BuildsPage />);
}

import { FolderOpen } from "lucide-react";
import { type ReactElement, useContext, useEffect, useState } from "react";
import { ask } from "../api/client";
import { MenuButton } from "../ui/MenuButton";
import { among } from "./completion";
import { FieldScope, placeholderOf, type WidgetProps } from "./spec";
import { TextField } from "./TextField";

export const MODEL_ENDINGS = [".glb", ".gltf", ".obj"];
const PICTURE_ENDINGS = [".png", ".jpg", ".jpeg", ".tif", ".tiff", ".exr", ".asc", ".hgt", ".raw", ".r16"];
const EVERY_ENDING = [...MODEL_ENDINGS, ...PICTURE_ENDINGS, ".csv", ".toml", ".lua"];

/** The files that may be named. They are listed again whenever the window comes back to the front. */
export function useFiles(endings: string[], from: string | undefined): string[] {
  const [files, setFiles] = useState<string[]>([]);
  useEffect(() => {
    const stop = new AbortController();
    const list = (): void =>
      void ask("files", { endings, from }, stop.signal).then(
        (answer) => setFiles(answer.files),
        () => undefined,
      );
    list();
    window.addEventListener("focus", list, { signal: stop.signal });
    return () => stop.abort();
  }, [endings, from]);
  return files;
}

export function FilePath({ label, spec, binding }: WidgetProps): ReactElement {
  const { file } = useContext(FieldScope);
  const files = useFiles(spec.endings ?? EVERY_ENDING, file);
  return (
    <div className="line">
      <TextField
        label={label}
        text={String(binding.value ?? "")}
        placeholder={placeholderOf(spec)}
        complete={among(files)}
        onCommit={(text) => binding.set(text.trim() || undefined)}
      />
      <MenuButton
        label={`Choose ${label}`}
        className="quiet icon-button"
        items={files.map((path) => ({ label: path, run: () => void binding.set(path) }))}
      >
        <FolderOpen />
      </MenuButton>
    </div>
  );
}

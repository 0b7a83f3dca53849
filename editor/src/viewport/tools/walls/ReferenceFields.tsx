import { Ruler, Trash2, Upload } from "lucide-react";
import { type FormEvent, type ReactElement, useEffect, useRef, useState } from "react";
import type { Vector3 } from "three";
import { ask } from "../../../api/client";
import type { Reference } from "../../../api/tools/walls";
import { send } from "../../../state/editing";
import { toast } from "../../../state/toasts";
import { IconButton } from "../../../ui/IconButton";
import { useWallChoices } from "./choices";
import { useLabels } from "./Labels";
import { usePlan } from "./plan";
import { chooseImage, placing, scaleImage, uploadImage } from "./reference";
import { Row, WrittenRow } from "./rows";

const ENDINGS = [".png", ".jpg", ".jpeg"];

function Source({ chosen }: { chosen?: string }): ReactElement {
  const rig = useLabels((labels) => labels.rig);
  const [files, setFiles] = useState<string[]>([]);
  const upload = useRef<HTMLInputElement>(null);
  useEffect(() => {
    // Painted tiles are PNG files too.
    const isPicture = (file: string): boolean => !/^(paint|\.\.)\//.test(file);
    ask("files", { endings: ENDINGS }).then(
      (found) => setFiles(found.files.filter(isPicture)),
      () => undefined,
    );
  }, []);
  const take = (input: HTMLInputElement): void => {
    const file = input.files?.[0];
    void (file && rig && uploadImage(file, rig));
    input.value = "";
  };
  return (
    <div className="plan-buttons">
      <select
        aria-label="Image file"
        value={chosen ?? ""}
        onChange={({ target }) => rig && chooseImage(target.value, rig)}
      >
        {!chosen && <option value="">Choose a file…</option>}
        {[...new Set([...files, ...(chosen ? [chosen] : [])])].map((file) => (
          <option key={file} value={file}>
            {file}
          </option>
        ))}
      </select>
      <IconButton icon={Upload} label="Upload an image" onClick={() => upload.current?.click()} />
      {chosen && (
        <IconButton icon={Trash2} label="Remove the image" onClick={() => void send({ do: "set_reference" })} />
      )}
      <input ref={upload} hidden type="file" accept={ENDINGS.join()} onChange={({ target }) => take(target)} />
    </div>
  );
}

function Distance({ image, first, second }: { image: Reference; first: Vector3; second: Vector3 }): ReactElement {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    const distance = Number(field.current?.value.replace(",", ".").replace(/\s*m\s*$/, ""));
    distance > 0
      ? scaleImage(image, first, second, distance)
      : toast("Type the distance in metres, such as 4.5.", "error");
  };
  return (
    <form onSubmit={submit}>
      <Row label="Distance">
        <input
          ref={field}
          aria-label="True distance"
          placeholder="Metres, then Enter"
          inputMode="decimal"
          onKeyDown={({ key }) => key === "Escape" && useWallChoices.setState({ measured: undefined })}
        />
      </Row>
    </form>
  );
}

export function ReferenceFields(): ReactElement {
  const { reference: image, problems } = usePlan();
  const measured = useWallChoices((choices) => choices.measured);
  const [first, second] = measured ?? [];
  return (
    <>
      <Source chosen={image?.file} />
      {problems.map(({ file, line, message }) => (
        <p key={message} className="plan-problem">{`${file}:${line}: ${message}`}</p>
      ))}
      {image && (
        <>
          <WrittenRow
            label="Opacity"
            value={image.opacity}
            min={0}
            max={1}
            unit=""
            command={(opacity) => placing(image, { opacity })}
          />
          <WrittenRow label="Width" value={image.width} min={0.01} command={(width) => placing(image, { width })} />
          <WrittenRow
            label="Turn"
            value={image.yaw}
            min={-180}
            max={180}
            unit="degrees"
            command={(yaw) => placing(image, { yaw })}
          />
          {first && second ? (
            <Distance image={image} first={first} second={second} />
          ) : (
            <button
              type="button"
              aria-pressed={!!measured}
              onClick={() => useWallChoices.setState({ measured: measured ? undefined : [] })}
            >
              <Ruler />
              {measured ? `Click the ${first ? "second" : "first"} point` : "Scale by two points"}
            </button>
          )}
        </>
      )}
    </>
  );
}

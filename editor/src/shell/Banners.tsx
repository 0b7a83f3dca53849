import { Eye, FileWarning, GitCompareArrows, Info, type LucideIcon, Unplug, X } from "lucide-react";
import { type ReactElement, type ReactNode, useState } from "react";
import { send } from "../state/editing";
import { useServer } from "../state/server";
import { IconButton } from "../ui/IconButton";
import { placeOf } from "../ui/ProblemList";

interface Props {
  icon: LucideIcon;
  tone: "error" | "warning" | "note";
  children: ReactNode;
}

function Banner({ icon: Icon, tone, children }: Props): ReactElement {
  return (
    <div className={`banner ${tone}`} role={tone === "note" ? "status" : "alert"}>
      <Icon />
      {children}
    </div>
  );
}

function Broken(): ReactElement {
  const problem = useServer(({ status }) => status?.problems[0]);
  const hasWorld = useServer(({ state }) => state?.outline !== undefined);
  return (
    <Banner icon={FileWarning} tone="error">
      <p>
        <strong>{problem?.file ? placeOf(problem) : "A file"} cannot be read:</strong> {problem?.message}{" "}
        <span className="remedy">
          {hasWorld ? "This is the last good world, until the file is mended." : "Mend the file, and it will open."}
        </span>
      </p>
    </Banner>
  );
}

function Conflict({ file }: { file: string }): ReactElement {
  return (
    <Banner icon={GitCompareArrows} tone="warning">
      <p>
        <strong>{file} has changed both here and on disk.</strong> Nothing is saved until you choose.
      </p>
      <button type="button" onClick={() => void send({ do: "resolve", file, keep: "mine" })}>
        Keep mine
      </button>
      <button type="button" onClick={() => void send({ do: "resolve", file, keep: "disk" })}>
        Take the disk's
      </button>
    </Banner>
  );
}

export function Banners(): ReactElement {
  const lost = useServer(({ connection }) => connection === "lost");
  const you = useServer((server) => server.you);
  const broken = useServer(({ state }) => state?.readable === false);
  const conflicts = useServer(({ state }) => state?.conflicts);
  const notices = useServer(({ state }) => state?.notices);
  const [read, setRead] = useState<string[]>([]);
  return (
    <div>
      {lost && (
        <Banner icon={Unplug} tone="error">
          <p>
            <strong>The connection to Croft is lost.</strong>{" "}
            {you ? (
              "Your work is kept, and this page goes on when the server is back."
            ) : (
              <>
                Your unsaved work is kept. Run <code>croft edit</code> again to go on with it.
              </>
            )}
          </p>
        </Banner>
      )}
      {you?.mayEdit === false && (
        <Banner icon={Eye} tone="note">
          <p>You may look at this world, and not change it.</p>
        </Banner>
      )}
      {broken && <Broken />}
      {conflicts?.map((file) => (
        <Conflict key={file} file={file} />
      ))}
      {notices
        ?.filter((notice) => !read.includes(notice))
        .map((notice) => (
          <Banner key={notice} icon={Info} tone="note">
            <p>{notice}</p>
            <IconButton icon={X} label="Dismiss" onClick={() => setRead([...read, notice])} />
          </Banner>
        ))}
    </div>
  );
}

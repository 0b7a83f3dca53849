import "./table.css";
import { X } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useInspection } from "../state/inspection";
import { inspectedWire, useOpenGraph, useWorkspace } from "../state/workspace";
import { IconButton } from "../ui/IconButton";
import { counted } from "../ui/numbers";
import { Grid } from "./Grid";
import { type Order, useRows } from "./useRows";

function Choosers(): ReactElement {
  const { selection, output, item } = useWorkspace();
  const node = useOpenGraph()?.nodes.find(({ id }) => id === selection[0]);
  const items = useInspection((inspection) => inspection.items);
  const outputs = node?.outputs ?? [];
  return (
    <>
      <h2>{node?.name}</h2>
      {outputs.length > 1 && (
        <select
          aria-label="Output"
          value={output ?? outputs[0]?.name}
          onChange={({ target }) => useWorkspace.setState({ output: target.value, item: undefined })}
        >
          {outputs.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {items.length > 1 && (
        <select
          aria-label="Item"
          value={item === undefined ? -1 : items.indexOf(item)}
          onChange={({ target }) => useWorkspace.setState({ item: items[Number(target.value)] })}
        >
          <option value={-1}>All items</option>
          {items.map((name, index) => (
            <option key={name} value={index}>
              {name}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

function WireTable({ wire, item, close }: { wire: string; item?: string; close: ReactElement }): ReactElement {
  const [order, setOrder] = useState<Order>({});
  const [span, setSpan] = useState({ first: 0, count: 1 });
  const rows = useRows(wire, item, order, span);
  const { head, problem } = rows;
  const region = head?.region?.map(Math.round).join(", ");
  return (
    <>
      <header>
        <Choosers />
        <span className="total" title={region && `There are too many in the whole world. These lie in [${region}].`}>
          {head && !problem && counted(head.total, "row")}
          {region && " near the view"}
        </span>
        {close}
      </header>
      {head && !problem ? (
        <Grid head={head} rows={rows} order={order} onOrder={setOrder} onSpan={setSpan} />
      ) : (
        <div className="empty">{problem ?? "Reading…"}</div>
      )}
    </>
  );
}

export function TablePanel({ onClose }: { onClose: () => void }): ReactElement {
  const wire = useWorkspace(inspectedWire);
  const item = useWorkspace((workspace) => workspace.item);
  const close = <IconButton icon={X} label="Close the table" onClick={onClose} />;
  return (
    <section className="table-panel" aria-label="Attribute table">
      {wire === undefined ? (
        <>
          <header>
            <h2>Attributes</h2>
            <span className="total" />
            {close}
          </header>
          <div className="empty">Select a node to list what it gives.</div>
        </>
      ) : (
        <WireTable key={JSON.stringify([wire, item])} wire={wire} item={item} close={close} />
      )}
    </section>
  );
}

import "./palette.css";
import { type ReactElement, useEffect, useState } from "react";
import { ask } from "../api/client";
import type { Outline } from "../api/outline";
import { Section } from "../side/Section";
import { useServer } from "../state/server";
import { useListing } from "../viewport/tools/curves/state";
import type { Ware } from "./dropping";
import { PlacedList } from "./PlacedList";
import { WareTile } from "./WareTile";

const SHELVES: [title: string, takes: Ware["takes"][]][] = [
  ["Drag onto the ground, or into a closed curve", ["area"]],
  ["Drag onto a curve", ["curve"]],
  ["Drag onto a point", ["point", "nothing", "assembly"]],
];

function useAssemblies(): Ware[] {
  const version = useServer(({ state }) => state?.version);
  const [wares, setWares] = useState<Ware[]>([]);
  useEffect(() => {
    const stop = new AbortController();
    if (version !== undefined) {
      ask("assemblies", {}, stop.signal).then(
        ({ assemblies }) =>
          setWares(
            assemblies.map(({ name }) => ({ type: name, doc: "An assembly", takes: "assembly", preset: false })),
          ),
        () => undefined,
      );
    }
    return () => stop.abort();
  }, [version]);
  return wares;
}

/** The presets, subgraphs and assemblies that can be dragged into the world, and what has been. */
export function PaletteTab({ outline }: { outline: Outline }): ReactElement {
  const listing = useListing();
  const wares = [...listing.offers, ...useAssemblies()];
  return (
    <>
      <Section title="Palette">
        {SHELVES.map(([title, takes]) => {
          const some = wares.filter((ware) => takes.includes(ware.takes));
          return (
            some.length > 0 && (
              <fieldset key={title} className="shelf">
                <legend>{title}</legend>
                {some.map((ware) => (
                  <WareTile key={`${ware.takes} ${ware.type}`} ware={ware} />
                ))}
              </fieldset>
            )
          );
        })}
      </Section>
      <PlacedList outline={outline} listing={listing} />
    </>
  );
}

// The names of the items on the inspected wire. Its geometry is the viewport's.

import { create } from "zustand";
import { listen } from "../api/client";

export const useInspection = create<{ items: string[] }>(() => ({ items: [] }));

listen((event) => {
  if (event.kind === "inspection") {
    useInspection.setState({ items: event.items ?? [] });
  }
});

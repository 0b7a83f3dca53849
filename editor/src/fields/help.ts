// The setting that the pointer or the focus is on, for the help below the side panel.

import { create } from "zustand";
import type { Spec } from "./spec";

export const useHelp = create<{ spec?: Spec }>(() => ({}));

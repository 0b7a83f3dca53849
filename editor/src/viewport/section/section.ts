// The plane that cuts what is drawn and picked. It is the viewer's own, and no part of the world.

import { Plane, Vector3 } from "three";
import { create } from "zustand";

export interface Section {
  /** 0, 1 or 2 for X, Y or Z, which it is square to. */
  axis: number;
  at: number;
  /** The side that is cut away: 1 where that coordinate is greater, and -1 where it is less. */
  side: 1 | -1;
  /** If it shows a storey: its floor's height, and its number among so many, from 0. */
  storey?: { level: number; number: number; count: number };
}

export const useSection = create<{ section?: Section; cutsGround: boolean }>(() => ({ cutsGround: false }));

/** Its normal points to the side that is cut away. */
export function sectionPlane(): Plane | undefined {
  const { section } = useSection.getState();
  return section && new Plane(new Vector3().setComponent(section.axis, section.side), -section.side * section.at);
}

/** A face that lies in the plane is kept. */
export const SLACK_METRES = 0.002;

export function isCutAway(place: Vector3, isGround = false): boolean {
  const { section, cutsGround } = useSection.getState();
  const beyond = section ? section.side * (place.getComponent(section.axis) - section.at) : 0;
  return beyond > SLACK_METRES && (cutsGround || !isGround);
}

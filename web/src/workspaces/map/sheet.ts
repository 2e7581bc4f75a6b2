/** The page's copy of a map's regions and colors, kept up to date from the differences. */

import { type Box, union } from "../../canvas/viewport.ts";
import type { MapUpdate } from "../../wire.gen.ts";
import { type Region, regionOf, regionsOf } from "./regions.ts";

export class Sheet {
  regions: Region[] = [];
  colors: number[] = [];
  pins: [number, number][] = [];
  links = false;
  /** The count that line widths go by. It stays put in a drag, so patches match the rest. */
  crowd = 1;

  /** The regions' boxes end to end, which are far quicker to search than the regions. */
  private boxes = new Float64Array();

  /** `spoil` hears of each part that must be painted again, or with no box, of the whole. */
  constructor(private readonly spoil: (box?: Box) => void) {}

  show(update: MapUpdate): void {
    if (update.regions) {
      this.regions = regionsOf(update.regions);
      this.crowd = this.regions.length;
      this.boxes = new Float64Array();
    }
    this.reshape(update);
    this.recolor(update);
  }

  /** The numbers of the regions whose boxes meet this one, in order. */
  meeting([x0, y0, x1, y1]: Box): number[] {
    const end = 4 * this.regions.length;
    if (this.boxes.length < end) {
      this.boxes = new Float64Array(2 * end);
      for (const [i, region] of this.regions.entries()) this.boxes.set(region.box, 4 * i);
    }
    const [{ boxes }, found] = [this, [] as number[]];
    for (let i = 0; i < end; i += 4) {
      // One test of all four sides, since a branch on each could not be foreseen.
      const apart =
        +(boxes[i] > x1) | +(boxes[i + 1] > y1) | +(boxes[i + 2] < x0) | +(boxes[i + 3] < y0);
      if (!apart) found.push(i / 4);
    }
    return found;
  }

  private reshape({ count, reshaped = [] }: MapUpdate): void {
    const changed = reshaped.map(([tile]) => tile);
    for (const tile of changed) this.spoilAround(tile);
    for (let lost = count ?? Infinity; lost < this.regions.length; lost++) this.spoilAround(lost);
    this.regions.splice(count ?? Infinity);
    for (const [tile, rings, neighbors] of reshaped) {
      const arrays = rings.map((ring) => Float64Array.from(ring));
      this.regions[tile] = regionOf(arrays, neighbors);
      if (4 * tile < this.boxes.length) this.boxes.set(this.regions[tile].box, 4 * tile);
    }
    for (const tile of changed) this.spoilAround(tile);
  }

  /** A tile's links reach into its neighbors. */
  private spoilAround(tile: number): void {
    const region = this.regions[tile];
    if (!region) return;
    const reach = this.links
      ? Array.from(region.neighbors, (other) => this.regions[other].box)
      : [];
    this.spoil(reach.reduce(union, region.box));
  }

  private recolor({ colors, pins, links, recolored = [] }: MapUpdate): void {
    [this.pins, this.links] = [pins ?? this.pins, links ?? this.links];
    if (colors) {
      this.colors = Array.from(colors);
      this.spoil();
    }
    for (const [region, color] of recolored) {
      this.colors[region] = color;
      if (this.regions[region].rings.length) this.spoil(this.regions[region].box);
    }
  }
}

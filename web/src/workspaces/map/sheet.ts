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

  /** `spoil` hears of each part that must be painted again, or with no box, of the whole. */
  constructor(private readonly spoil: (box?: Box) => void) {}

  show(update: MapUpdate): void {
    if (update.regions) {
      this.regions = regionsOf(update.regions);
      this.crowd = this.regions.length;
    }
    this.reshape(update);
    this.recolor(update);
  }

  private reshape({ count, reshaped = [] }: MapUpdate): void {
    const changed = reshaped.map(([tile]) => tile);
    for (const tile of changed) this.spoilAround(tile);
    for (let lost = count ?? Infinity; lost < this.regions.length; lost++) this.spoilAround(lost);
    this.regions.splice(count ?? Infinity);
    for (const [tile, rings, neighbors] of reshaped) {
      const arrays = rings.map((ring) => Float64Array.from(ring));
      this.regions[tile] = regionOf(arrays, neighbors);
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
